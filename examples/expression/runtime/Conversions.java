package vmkit.expression;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;

/** Turns a value into what a parameter, an index or a condition needs. The linker has checked that it makes sense. */
public final class Conversions {
    private Conversions() {}

    public static boolean toBoolean(Object value) {
        return value instanceof Boolean truth ? truth : parseBoolean(value);
    }

    private static boolean parseBoolean(Object value) {
        if (!(value instanceof String text)) throw failure(value, "boolean");
        return switch (text.trim().toLowerCase(Locale.ROOT)) {
            case "true", "on", "yes", "1" -> true;
            case "false", "off", "no", "0" -> false;
            default -> throw failure(value, "boolean");
        };
    }

    public static char toChar(Object value) {
        if (value instanceof Number number) return (char) number.shortValue();
        if (value instanceof String text && text.length() == 1) return text.charAt(0);
        throw failure(value, "char");
    }

    public static byte toByte(Object value) {
        return (byte) whole(value, Byte.MIN_VALUE, Byte.MAX_VALUE, "byte");
    }

    public static short toShort(Object value) {
        return (short) whole(value, Short.MIN_VALUE, Short.MAX_VALUE, "short");
    }

    public static int toInt(Object value) {
        return (int) whole(value, Integer.MIN_VALUE, Integer.MAX_VALUE, "int");
    }

    public static long toLong(Object value) {
        return whole(value, Long.MIN_VALUE, Long.MAX_VALUE, "long");
    }

    public static float toFloat(Object value) {
        try {
            return value instanceof String text ? Float.parseFloat(compact(text)) : number(value).floatValue();
        } catch (NumberFormatException malformed) {
            throw failure(value, "float");
        }
    }

    public static double toDouble(Object value) {
        try {
            return value instanceof String text ? Double.parseDouble(compact(text)) : number(value).doubleValue();
        } catch (NumberFormatException malformed) {
            throw failure(value, "double");
        }
    }

    public static BigInteger toBigInteger(Object value) {
        if (value instanceof BigInteger whole) return whole;
        if (value instanceof BigDecimal decimal) return Bounds.modest(decimal).toBigInteger();
        return value instanceof String text ? parseWhole(text) : BigInteger.valueOf(number(value).longValue());
    }

    public static BigDecimal toBigDecimal(Object value) {
        if (value instanceof BigDecimal decimal) return decimal;
        try {
            String digits = value instanceof String text ? Bounds.modest(compact(text)) : number(value).toString();
            return Bounds.modest(new BigDecimal(digits));
        } catch (NumberFormatException malformed) {
            throw failure(value, "BigDecimal");
        }
    }

    /** By name, or by ordinal. */
    public static Object toEnum(Object value, Class<?> type) {
        for (Object constant : type.getEnumConstants()) {
            Enum<?> candidate = (Enum<?>) constant;
            Object key = value instanceof String ? candidate.name() : candidate.ordinal();
            if (key.equals(value instanceof String text ? text.trim() : value)) return candidate;
        }
        throw failure(value, type.getName());
    }

    private static Number number(Object value) {
        return value instanceof Character letter ? (Number) (int) letter : (Number) value;
    }

    /** A fraction is dropped, but a number out of range is an error. */
    private static long whole(Object value, long least, long greatest, String target) {
        long whole;
        if (value instanceof String || value instanceof BigInteger || value instanceof BigDecimal) {
            BigInteger big = toBigInteger(value);
            if (big.bitLength() >= Long.SIZE) throw failure(value, target);
            whole = big.longValue();
        } else {
            whole = number(value).longValue();
        }
        if (whole < least || whole > greatest) throw failure(value, target);
        return whole;
    }

    private static BigInteger parseWhole(String text) {
        String digits = Bounds.modest(compact(text));
        String decimalOrHex = digits.replaceFirst("^(-?)(0[xX]|#)", "$1");
        try {
            return new BigInteger(decimalOrHex, decimalOrHex.length() == digits.length() ? 10 : 16);
        } catch (NumberFormatException malformed) {
            throw failure(text, "a whole number");
        }
    }

    private static String compact(String text) {
        return text.replaceAll("\\s", "");
    }

    private static EvaluationException failure(Object value, String target) {
        String shown = value instanceof String ? "'" + value + "'"
                : value instanceof Number ? value.toString() : EvaluationException.typeOf(value);
        return EvaluationException.invalid("cannot convert " + shown + " to " + target);
    }
}
