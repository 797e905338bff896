package generator;

import java.util.List;
import java.util.Locale;

/** The types that random programs compute with, and the literals at their edges. */
enum Type {
    BOOLEAN("true", "false"),
    BYTE("0", "-1", "127", "-128"),
    CHAR("0", "97", "32768", "65535"),
    SHORT("0", "-1", "32767", "-32768"),
    INT("0", "1", "-1", "2", "7", "31", "32", "255", "65536", "Integer.MAX_VALUE", "Integer.MIN_VALUE"),
    LONG("0", "1", "-1", "63", "64", "0x80000000L", "0xffffffffL", "Long.MAX_VALUE", "Long.MIN_VALUE"),
    FLOAT("0", "-0f", "1", "0.1f", "-2.5f", "3e9f", "Float.MIN_VALUE", "Float.NaN", "Float.POSITIVE_INFINITY"),
    DOUBLE("0", "-0.0", "1", "0.1", "-2.5", "1e19", "Double.MIN_VALUE", "Double.NaN", "Double.NEGATIVE_INFINITY"),
    STRING("\"\"", "\"a\"", "\"text\"", "\"\\u20ac\""),
    NODE("new Node()", "new Kind0()", "new Kind1()", "new Kind2()");

    static final List<Type> ALL = List.of(values());
    static final List<Type> NUMBERS = ALL.subList(BYTE.ordinal(), STRING.ordinal());

    final List<String> edges;

    Type(String... edges) { this.edges = List.of(edges); }

    boolean isNumber() { return NUMBERS.contains(this); }

    boolean isIntegral() { return isNumber() && this != FLOAT && this != DOUBLE; }

    /** For the names of the static, the field and the array that each type has. */
    String title() { return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT); }

    @Override public String toString() {
        return this == STRING || this == NODE ? title() : name().toLowerCase(Locale.ROOT);
    }
}
