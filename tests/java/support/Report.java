package support;

import java.lang.reflect.Array;

/** Prints what a program observes, one labelled line at a time. */
public final class Report {
    public interface Expression {
        Object evaluate() throws Throwable;
    }

    public interface Statement {
        void execute() throws Throwable;
    }

    public static void show(String label, Object... values) {
        StringBuilder line = new StringBuilder(label).append(':');
        for (Object value : values) line.append(' ').append(text(value));
        System.out.println(line);
    }

    /** Shows the value, or the class and message of what was thrown and of its causes. */
    public static void attempt(String label, Expression expression) {
        try {
            show(label, new Object[] {expression.evaluate()});
        } catch (Throwable thrown) {
            show(label, "threw", describe(thrown, true));
        }
    }

    public static void attempt(String label, Statement statement) {
        attempt(label, completing(statement));
    }

    /** Like {@code attempt}, without messages: for those that each VM words in its own way. */
    public static void classify(String label, Expression expression) {
        try {
            show(label, new Object[] {expression.evaluate()});
        } catch (Throwable thrown) {
            show(label, "threw", describe(thrown, false));
        }
    }

    public static void classify(String label, Statement statement) {
        classify(label, completing(statement));
    }

    /** Like {@code attempt}, with the identity hashes and addresses in the messages left out. */
    public static void explain(String label, Expression expression) {
        try {
            show(label, new Object[] {expression.evaluate()});
        } catch (Throwable thrown) {
            show(label, "threw", describe(thrown, true).replaceAll("(@0x|@|0x)\\p{XDigit}+", "$1"));
        }
    }

    public static void explain(String label, Statement statement) {
        explain(label, completing(statement));
    }

    private static Expression completing(Statement statement) {
        return () -> {
            statement.execute();
            return "completed";
        };
    }

    private static String describe(Throwable thrown, boolean withMessage) {
        String own = withMessage ? thrown.toString() : thrown.getClass().getName();
        return thrown.getCause() == null ? own : own + " <- " + describe(thrown.getCause(), withMessage);
    }

    private static String text(Object value) {
        if (value instanceof Character c) return c >= ' ' && c <= '~' ? "'" + c + "'" : "U+" + Integer.toHexString(c);
        if (value == null || !value.getClass().isArray()) return String.valueOf(value);
        StringBuilder elements = new StringBuilder("[");
        for (int i = 0; i < Array.getLength(value); i++) {
            elements.append(i == 0 ? "" : ", ").append(text(Array.get(value, i)));
        }
        return elements.append(']').toString();
    }
}
