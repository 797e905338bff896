package vmkit.expression;

/**
 * Text for a regular expression, which may backtrack for ages. This ends the search after too many reads. And since it
 * is not the JDK's own code, a deadline can land in it.
 */
final class MeteredText implements CharSequence {
    private static final int MAX_READS = 100_000_000;

    private final String text;
    private int reads;

    MeteredText(String text) {
        this.text = text;
    }

    @Override
    public char charAt(int index) {
        if (++reads <= MAX_READS) return text.charAt(index);
        throw new EvaluationException(
                EvaluationException.TOO_LARGE, "a regular expression reads more than " + MAX_READS + " characters");
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
