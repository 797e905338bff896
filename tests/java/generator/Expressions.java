package generator;

import static generator.Type.*;

import java.util.List;
import java.util.stream.Collectors;

/** Writes random expressions. Each has exactly the type asked for, and only a risky one can throw. */
record Expressions(Context context) {
    String of(Type type, int depth) {
        context.spend(1);
        if (depth <= 0 || !context.affords(4)) return context.oneIn(4) ? literal(type) : place(type, 0, false);
        int inner = depth - 1;
        return switch (context.below(12)) {
            case 0, 1 -> place(type, inner, false);
            case 2 -> "(" + of(BOOLEAN, inner) + " ? " + of(type, inner) + " : " + of(type, inner) + ")";
            case 3 -> "(" + assignment(type, inner) + ")";
            case 4 -> call(type, inner);
            default -> switch (type) {
                case BOOLEAN -> condition(inner);
                case STRING -> text(inner);
                case NODE -> node(inner);
                default -> "((" + type + ") " + number(type, inner) + ")";
            };
        };
    }

    String literal(Type type) {
        if (!type.isNumber()) return context.pick(type.edges);
        String value = context.oneIn(2) ? context.pick(type.edges) : String.valueOf(context.below(2000) - 1000);
        return "((" + type + ") " + value + ")";
    }

    String assignment(Type type, int depth) {
        String place = place(type, depth, true);
        if (!type.isNumber() || context.oneIn(3)) return place + " = " + of(type, depth);
        if (context.oneIn(4)) return context.oneIn(2) ? place + "++" : "--" + place;
        String operator =
            type.isIntegral() ? context.pick("+", "-", "*", "^", "|", "<<", ">>>") : context.pick("+", "-");
        return place + " " + operator + "= " + of(type, depth);
    }

    /** A local, static, field or array element. */
    private String place(Type type, int depth, boolean assigned) {
        List<String> locals = context.variables.stream()
            .filter(variable -> variable.type() == type && (variable.assignable() || !assigned))
            .map(Context.Variable::name).toList();
        if (!locals.isEmpty() && !context.oneIn(3)) return context.pick(locals);
        return switch (context.below(depth == 0 ? 2 : 4)) {
            case 0 -> "shared" + type.title();
            case 1 -> "all" + type.title() + "[" + context.below(RandomProgram.ARRAY_LENGTH) + "]";
            case 2 -> receiver(depth - 1) + ".own" + type.title();
            default -> "all" + type.title() + "[" + of(INT, depth - 1) + (context.risks() ? " % 10]" : " & 7]");
        };
    }

    String receiver(int depth) {
        if (!context.risks()) return of(NODE, depth);
        String kind = "Kind" + context.below(RandomProgram.KINDS);
        if (context.oneIn(2)) return "((" + kind + ") (Node) " + of(NODE, depth) + ")";
        // Without the cast, javac crashes when it folds the condition.
        return "((" + of(INT, depth) + " & 3) == 0 ? (Node) null : " + of(NODE, depth) + ")";
    }

    String call(Type type, int depth) {
        List<Context.Method> methods = context.callable.stream()
            .filter(method -> method.result() == type && context.affords(method.cost())).toList();
        if (methods.isEmpty()) return of(type, depth);
        Context.Method method = context.pick(methods);
        context.spend(method.cost());
        String target = !method.isVirtual() ? ""
            : "((" + context.pick("Node", "Behaviour") + ") " + receiver(depth) + ").";
        return target + method.name() + method.parameters().stream().map(parameter -> of(parameter, depth))
            .collect(Collectors.joining(", ", "(", ")"));
    }

    private String number(Type type, int depth) {
        return switch (context.below(10)) {
            case 0, 1 -> of(context.pick(NUMBERS), depth);
            case 2 -> "(" + (type.isIntegral() && context.oneIn(2) ? "~" : "-") + of(type, depth) + ")";
            case 3 -> "Math." + context.pick("min", "max") + "(" + of(type, depth) + ", " + of(type, depth) + ")";
            case 4 -> context.oneIn(2) ? of(STRING, depth) + "." + context.pick("length()", "hashCode()")
                : "Math." + context.pick("abs", "sqrt") + "(" + of(type, depth) + ")";
            case 5 -> binary(type, depth, context.pick("/", "%"), divisor(type, depth));
            case 6, 7 -> binary(type, depth, type.isIntegral() ? context.pick("&", "|", "^", "<<", ">>", ">>>") : "+",
                of(type, depth));
            default -> binary(type, depth, context.pick("+", "-", "*"), of(type, depth));
        };
    }

    private String binary(Type type, int depth, String operator, String right) {
        return "(" + of(type, depth) + " " + operator + " " + right + ")";
    }

    private String divisor(Type type, int depth) {
        if (context.oneIn(3)) return context.pick("-1", "2", "3", "-8", "10", "641");
        if (!type.isIntegral()) return of(type, depth);
        return "(" + of(type, depth) + (context.risks() ? " & 3)" : " | 1)");
    }

    private String condition(int depth) {
        Type compared = context.pick(NUMBERS);
        return switch (context.below(8)) {
            case 0 -> "(!" + of(BOOLEAN, depth) + ")";
            case 1 -> binary(BOOLEAN, depth, context.pick("&&", "||", "^", "&"), of(BOOLEAN, depth));
            case 2 -> "((Node) " + of(NODE, depth) + " instanceof " + context.pick("Kind0", "Kind1", "Marker") + ")";
            case 3 -> "((Node) " + of(NODE, depth) + " == " + of(NODE, depth) + ")";
            default -> binary(compared, depth, context.pick("<", "<=", "==", "!=", ">=", ">"), of(compared, depth));
        };
    }

    private String text(int depth) {
        context.spend(60);
        Type appended = context.pick(List.of(BOOLEAN, CHAR, INT, LONG, STRING));
        return "clip" + binary(STRING, depth, "+", of(appended, depth));
    }

    private String node(int depth) {
        context.spend(10);
        return literal(NODE) + ".with(" + of(LONG, depth) + ", " + of(NODE, depth) + ")";
    }
}
