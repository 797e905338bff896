package vmkit.expression;

/** How an {@code evaluation_error} travels through Java frames. */
public final class EvaluationException extends RuntimeException {
    /** The values of {@code expr::failure}. */
    static final int INVALID = 0, REFUSED = 1, TOO_LARGE = 2;

    private final int kind;

    public EvaluationException(int kind, String message) {
        super(message);
        this.kind = kind;
    }

    public int kind() {
        return kind;
    }

    static EvaluationException invalid(String message) {
        return new EvaluationException(INVALID, message);
    }

    static String typeOf(Object value) {
        return value == null ? "null" : value.getClass().getTypeName();
    }
}
