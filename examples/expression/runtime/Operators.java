package vmkit.expression;

import static vmkit.expression.Conversions.toBigDecimal;
import static vmkit.expression.Conversions.toBigInteger;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;

/** The operators that take more than an instruction. */
public final class Operators {
    private Operators() {}

    public static int quotient(int left, int right) {
        return left / right;
    }

    public static long quotient(long left, long right) {
        return left / right;
    }

    public static BigDecimal quotient(BigDecimal left, BigDecimal right) {
        return left.divide(right, Math.max(left.scale(), right.scale()), RoundingMode.HALF_EVEN);
    }

    public static int remainder(int left, int right) {
        return left % right;
    }

    public static long remainder(long left, long right) {
        return left % right;
    }

    /** An Integer, unless it is too great for one. */
    public static Number intPower(double base, double exponent) {
        double power = Math.pow(base, exponent);
        return power > Integer.MAX_VALUE ? (Number) (long) power : (Number) (int) power;
    }

    public static long longPower(double base, double exponent) {
        return (long) Math.pow(base, exponent);
    }

    public static String earlierLetter(String letter, int distance) {
        if (letter.length() != 1) throw EvaluationException.invalid("- needs a string of one letter");
        return String.valueOf((char) (letter.charAt(0) - distance));
    }

    public static boolean equal(Object left, Object right) {
        if (left == null || right == null) return left == right;
        if (left instanceof Number one && right instanceof Number other) return orderOfNumbers(one, other) == 0;
        if (left instanceof CharSequence && right instanceof CharSequence) {
            return left.toString().equals(right.toString());
        }
        if (Objects.deepEquals(left, right)) return true;
        Class<?> shared = left.getClass();
        while (!shared.isInstance(right)) shared = shared.getSuperclass();
        return Comparable.class.isAssignableFrom(shared) && order(left, right) == 0;
    }

    /** Less than, equal to or greater than zero; NaN if either is. Null comes before everything. */
    @SuppressWarnings("unchecked")
    public static float order(Object left, Object right) {
        if (left == null || right == null) return Boolean.compare(left != null, right != null);
        if (left instanceof Number one && right instanceof Number other) return orderOfNumbers(one, other);
        if (left instanceof CharSequence && right instanceof CharSequence) {
            return left.toString().compareTo(right.toString());
        }
        try {
            return ((Comparable<Object>) left).compareTo(right);
        } catch (ClassCastException unrelated) {
            String types = EvaluationException.typeOf(left) + " with " + EvaluationException.typeOf(right);
            throw EvaluationException.invalid("cannot compare " + types);
        }
    }

    private static float orderOfNumbers(Number left, Number right) {
        if (left instanceof BigDecimal || right instanceof BigDecimal) {
            return toBigDecimal(left).compareTo(toBigDecimal(right));
        }
        if (left instanceof Double || right instanceof Double) return orderOf(left.doubleValue(), right.doubleValue());
        if (left instanceof Float || right instanceof Float) return orderOf(left.floatValue(), right.floatValue());
        if (left instanceof BigInteger || right instanceof BigInteger) {
            return toBigInteger(left).compareTo(toBigInteger(right));
        }
        if (left instanceof Long || right instanceof Long) return Long.compare(left.longValue(), right.longValue());
        if (isInt(left) || isInt(right)) return Integer.compare(left.intValue(), right.intValue());
        return orderOf(left.doubleValue(), right.doubleValue());
    }

    private static boolean isInt(Number number) {
        return number instanceof Integer || number instanceof Short || number instanceof Byte;
    }

    private static float orderOf(double left, double right) {
        return left < right ? -1 : left > right ? 1 : left == right ? 0 : Float.NaN;
    }

    public static boolean between(Object value, Object range) {
        if (!(range instanceof List<?> ends) || ends.size() != 2) {
            throw EvaluationException.invalid("between needs a list of two values");
        }
        return order(value, ends.get(0)) >= 0 && order(value, ends.get(1)) <= 0;
    }

    public static boolean isInstance(Object value, Object type) {
        if (type instanceof Class<?> known) return known.isInstance(value);
        throw EvaluationException.invalid("instanceof needs a type, not " + EvaluationException.typeOf(type));
    }
}
