package generator;

import generator.Context.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * {@code RandomProgram FIRST LAST FOLDER} writes RandomN.java for each seed N from FIRST to LAST.
 * Such a program takes a number of rounds, calls each of its methods in every round, and prints their checksums.
 */
public final class RandomProgram {
    static final int ARRAY_LENGTH = 8;
    static final int KINDS = 3;
    private static final int VIRTUAL_METHODS = 3;
    private static final int STATIC_METHODS = 8;

    private static final String OUTLINE = """
        import java.util.Arrays;

        public class Random%d {
            static final RuntimeException FAILURE = new IllegalStateException();
            static long checksum;
        %s
            interface Marker {}

        %s
            static void mix(long value) { checksum = checksum * 1000003 + value ^ checksum >>> 29; }
            static void mix(boolean value) { mix(value ? 1 : 2); }
            static void mix(double value) { mix(Double.doubleToLongBits(value)); }
            static void mix(String value) { mix(value.hashCode()); }
            static void mix(Node value) { mix(value.ownLong + value.ownInt); }
            static void mix(RuntimeException value) { mix(value.getClass().getName()); }
            static String clip(String text) { return text.length() > 12 ? text.substring(text.length() - 8) : text; }

            /** Left alone, values drift to zero, infinity and NaN. */
            static void refresh(int round) {
                long bits = (round + 1) * 0x9e3779b97f4a7c15L >> round %% 50;
        %s    }

            public static void main(String[] args) {
                int rounds = Integer.parseInt(args[0]);
                long[] checksums = new long[%d];
                int[] failures = new int[checksums.length];
                for (int round = 0; round < rounds; round++) {
                    for (int method = 0; method < checksums.length; method++) {
                        checksum = checksums[method];
                        refresh(round + method);
                        try {
                            switch (method) {
        %s                    }
                        } catch (RuntimeException e) {
                            mix(e);
                            failures[method]++;
                        }
                        checksums[method] = checksum;
                    }
                    if ((round & round + 1) == 0) System.out.println(round + " " + Arrays.toString(checksums));
                }
                System.out.println("end " + Arrays.toString(checksums));
                System.out.println("failures " + Arrays.toString(failures));
            }
        }
        """;

    private final int seed;
    private final Random random;
    private final List<Method> methods = new ArrayList<>();

    private RandomProgram(int seed) {
        this.seed = seed;
        random = new Random(seed * 0x9e3779b97f4a7c15L);
    }

    public static void main(String[] args) throws Exception {
        Path folder = Files.createDirectories(Path.of(args[2]));
        for (int seed = Integer.parseInt(args[0]); seed <= Integer.parseInt(args[1]); seed++) {
            Files.writeString(folder.resolve("Random" + seed + ".java"), new RandomProgram(seed).source());
        }
    }

    private String source() {
        StringBuilder definitions = new StringBuilder(nodeClasses());
        StringBuilder calls = new StringBuilder();
        for (int i = 0; i < STATIC_METHODS; i++) {
            Method declared = signature("method" + i, random.nextInt(10), false);
            Context context = new Context(random, methods, 150 + i * i * 40);
            String modifiers = random.nextInt(6) == 0 ? "static synchronized" : "static";
            definitions.append(definition(declared, context, modifiers, 1));
            methods.add(new Method(declared.name(), declared.result(), declared.parameters(), context.cost, false));
            String arguments = declared.parameters().stream()
                .map(type -> "all" + type.title() + "[round + " + random.nextInt(ARRAY_LENGTH) + " & 7]")
                .collect(Collectors.joining(", "));
            calls.append(" ".repeat(24) + "case " + i + " -> mix(" + declared.name() + "(" + arguments + "));\n");
        }
        return OUTLINE.formatted(seed, forEachType(this::statics), definitions, forEachType(this::refreshment),
            STATIC_METHODS, calls);
    }

    private String nodeClasses() {
        List<Method> virtuals = new ArrayList<>();
        for (int i = 0; i < VIRTUAL_METHODS; i++) virtuals.add(signature("act" + i, random.nextInt(4), true));
        StringBuilder text = new StringBuilder("    interface Behaviour {\n");
        for (Method method : virtuals) text.append(definition(method, leaf(method), "default", 2));
        text.append("    }\n\n    static class Node implements Behaviour {\n");
        text.append(forEachType(type -> "        " + volatility() + type + " own" + type.title() + " = "
            + (type == Type.NODE ? "this" : literal(type)) + ";\n"));
        text.append("\n        Node with(long value, Node next) { ownLong = value; ownNode = next; return this; }\n");
        text.append("    }\n\n");
        for (int kind = 0; kind < KINDS; kind++) {
            String parent = kind == 0 || random.nextBoolean() ? "Node" : "Kind" + random.nextInt(kind);
            text.append("    static class Kind" + kind + " extends " + parent
                + (kind == 1 ? " implements Marker {\n" : " {\n"));
            for (Method method : virtuals) {
                if (random.nextInt(3) > 0) text.append(definition(method, leaf(method), "public", 2));
            }
            text.append("    }\n\n");
        }
        methods.addAll(virtuals);
        return text.toString();
    }

    private Context leaf(Method method) { return new Context(random, List.of(), method.cost()); }

    private Method signature(String name, int parameters, boolean isVirtual) {
        return new Method(name, anyType(), Stream.generate(this::anyType).limit(parameters).toList(), 60, isVirtual);
    }

    private String definition(Method method, Context context, String modifiers, int indentation) {
        String margin = "    ".repeat(indentation);
        String parameters = method.parameters().stream().map(type -> type + " " + context.declare(type, true))
            .collect(Collectors.joining(", "));
        return margin + modifiers + " " + method.result() + " " + method.name() + "(" + parameters + ") {\n"
            + new Statements(context, method.result(), indentation + 1).body() + margin + "}\n\n";
    }

    private String statics(Type type) {
        String elements = Stream.generate(() -> literal(type)).limit(ARRAY_LENGTH).collect(Collectors.joining(", "));
        return "    static " + volatility() + type + " shared" + type.title() + " = " + literal(type) + ";\n"
            + "    static " + type + "[] all" + type.title() + " = {" + elements + "};\n";
    }

    private String refreshment(Type type) {
        String value = switch (type) {
            case BOOLEAN -> "bits % 3 == 0";
            case FLOAT, DOUBLE -> "(" + type + ") (bits % 100000) / 16";
            case STRING -> "all" + type.title() + "[round + 3 & 7]";
            case NODE -> "round % 5 == 0 ? " + literal(type) + " : round % 5 == 1 ? " + literal(type) + " : sharedNode";
            default -> "(" + type + ") bits";
        };
        return "        shared" + type.title() + " = all" + type.title() + "[round & 7] = " + value + ";\n";
    }

    private String forEachType(Function<Type, String> line) {
        return Type.ALL.stream().map(line).collect(Collectors.joining());
    }

    private String literal(Type type) { return new Expressions(new Context(random, List.of(), 0)).literal(type); }

    private String volatility() { return random.nextInt(6) == 0 ? "volatile " : ""; }

    private Type anyType() { return Type.ALL.get(random.nextInt(Type.ALL.size())); }
}
