package vmkit.expression;

import java.util.Collection;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.regex.Pattern;

/** Values as text, and the operators on text. */
public final class Text {
    private Text() {}

    /** A collection or array gives its elements with commas between them, and an enum constant its name. */
    public static String of(Object value) {
        if (value instanceof String text) return text;
        if (value instanceof Enum<?> constant) return constant.name();
        boolean hasElements = value instanceof Collection || (value != null && value.getClass().isArray());
        if (!hasElements) return String.valueOf(value);

        StringBuilder joined = new StringBuilder();
        String separator = "";
        for (Object element : Elements.of(value, "join")) {
            Bounds.checkLength(joined.append(separator).append(of(element)).length());
            separator = ",";
        }
        return joined.toString();
    }

    public static String inTemplate(Object value) {
        return value == null ? "" : String.valueOf(of(value));
    }

    public static String join(Object left, Object right) {
        return Bounds.checked(String.valueOf(of(left)).concat(String.valueOf(of(right))));
    }

    public static String times(String text, int count) {
        return Bounds.repeat(text, Math.max(count, 0));
    }

    /** What the Elvis operator replaces. */
    public static boolean isMissing(Object value) {
        return value == null || (value instanceof String text && text.isEmpty());
    }

    /** Patterns that were used lately, by their hash. Threads may race: a Pattern is immutable. */
    private static final AtomicReferenceArray<Pattern> PATTERNS =
            new AtomicReferenceArray<>(64);

    public static boolean matches(Object value, Object pattern) {
        if (value == null || !(pattern instanceof String source)) {
            throw EvaluationException.invalid("matches needs a value and a string");
        }
        int place = source.hashCode() & (PATTERNS.length() - 1);
        Pattern compiled = PATTERNS.get(place);
        if (compiled == null || !compiled.pattern().equals(source)) {
            compiled = Pattern.compile(source);
            PATTERNS.set(place, compiled);
        }
        return compiled.matcher(new MeteredText(of(value))).matches();
    }
}
