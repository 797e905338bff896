package generator;

import static generator.Type.*;

import java.util.List;

/** Writes one random method body. Loops count up to a constant and calls go to earlier methods, so it terminates. */
final class Statements {
    private static final int EXPRESSION_DEPTH = 3;

    private final Context context;
    private final Expressions expressions;
    private final Type result;
    private final StringBuilder text = new StringBuilder();
    private int indentation;
    private List<String> loops = List.of();

    Statements(Context context, Type result, int indentation) {
        this.context = context;
        this.expressions = new Expressions(context);
        this.result = result;
        this.indentation = indentation;
    }

    String body() {
        for (int i = 0; i < 3; i++) declaration();
        for (int i = 0; i < 12 && context.affords(10); i++) statement(3);
        mixVariablesFrom(0);
        line("return " + expression(result) + ";");
        return text.toString();
    }

    private void statement(int depth) {
        switch (context.below(depth == 0 || !context.affords(30) ? 6 : 13)) {
            case 0 -> declaration();
            case 1 -> line("mix(" + expressions.call(context.pick(ALL), 1) + ");");
            case 2 -> leave();
            case 3, 4, 5 -> line(expressions.assignment(context.pick(ALL), EXPRESSION_DEPTH) + ";");
            case 6 -> {
                block("if (" + expression(BOOLEAN) + ") {", depth);
                if (context.oneIn(2)) block("} else {", depth);
                line("}");
            }
            case 7, 8 -> loop(depth);
            case 9 -> selection(depth);
            case 10 -> protectedBlock(depth);
            case 11 -> {
                block("synchronized (" + expressions.receiver(1) + ") {", depth);
                line("}");
            }
            default -> renewArray();
        }
    }

    private void declaration() {
        Type type = context.pick(ALL);
        String value = expression(type);
        line(type + " " + context.declare(type, true) + " = " + value + ";");
    }

    private void leave() {
        String exit = "return " + expression(result);
        if (!loops.isEmpty() && !context.oneIn(4)) exit = context.pick("break ", "continue ") + context.pick(loops);
        if (context.risks()) exit = "throw FAILURE";
        line("if ((" + expression(INT) + " & 15) == 5) " + exit + ";");
    }

    private void loop(int depth) {
        int turns = 2 + context.below(12);
        if (!context.affords(turns * 10)) return;
        List<String> outerLoops = loops;
        int scope = context.variables.size();
        String label = context.freshName("loop");
        Type type = context.oneIn(4) ? LONG : INT;
        String i = context.declare(type, false);
        loops = java.util.stream.Stream.concat(loops.stream(), java.util.stream.Stream.of(label)).toList();
        context.repeats *= turns;
        block(label + ": for (" + type + " " + i + (context.oneIn(3)
            ? " = " + turns * 3 + "; " + i + " > 0; " + i + " -= 3) {"
            : " = 0; " + i + " < " + turns + "; " + i + "++) {"), depth);
        line("}");
        context.repeats /= turns;
        context.variables.remove(scope);
        loops = outerLoops;
    }

    private void selection(int depth) {
        int stride = context.oneIn(2) ? 1 : 1000; // For tableswitch and lookupswitch.
        line("switch (" + expression(INT) + " % 4 * " + stride + ") {");
        for (int key = -2; key <= 3; key++) {
            if (context.oneIn(3)) continue;
            block(key == 3 ? "default: {" : "case " + key * stride + ": {", depth - 1);
            line(context.oneIn(3) ? "}" : "} break;");
        }
        line("}");
    }

    private void protectedBlock(int depth) {
        boolean wasInTry = context.inTry;
        context.inTry = true;
        block("try {", depth);
        context.inTry = wasInTry;
        if (context.oneIn(2)) {
            String caught = context.pick("ArithmeticException", "NullPointerException", "IndexOutOfBoundsException");
            block("} catch (" + caught + " " + context.freshName("e") + ") {", 1);
        }
        String thrown = context.freshName("e");
        block("} catch (RuntimeException " + thrown + ") { mix(" + thrown + ");", 1);
        if (context.oneIn(2)) block("} finally {", 1);
        line("}");
    }

    private void renewArray() {
        Type type = context.pick(ALL);
        String array = "all" + type.title();
        context.spend(20);
        if (context.oneIn(2)) line(array + " = " + array + ".clone();");
        else if (type.isNumber() && context.oneIn(4)) line(array + " = new " + type + "[" + array + ".length];");
        else line("System.arraycopy(%s, %d, %s, %d, 5);".formatted(array, context.below(4), array, context.below(4)));
    }

    /** Writes the opening line and the statements; the caller closes the brace. */
    private void block(String opening, int depth) {
        line(opening);
        int scope = context.variables.size();
        indentation++;
        for (int i = context.below(3); i >= 0; i--) statement(Math.max(depth - 1, 0));
        mixVariablesFrom(scope);
        context.variables.subList(scope, context.variables.size()).clear();
        indentation--;
    }

    /** Some are left out, so that compilers also meet dead values. */
    private void mixVariablesFrom(int scope) {
        for (Context.Variable variable : context.variables.subList(scope, context.variables.size())) {
            context.spend(2);
            if (!context.oneIn(5)) line("mix(" + variable.name() + ");");
        }
    }

    private String expression(Type type) { return expressions.of(type, context.below(EXPRESSION_DEPTH + 1)); }

    private void line(String code) { text.append("    ".repeat(indentation)).append(code).append('\n'); }
}
