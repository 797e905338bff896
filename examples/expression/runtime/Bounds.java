package vmkit.expression;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps a short expression from making a huge value, or working for hours. Where the library has a method that one here
 * matches, with the receiver as its first parameter, the linker calls this one instead.
 */
public final class Bounds {
    private Bounds() {}

    private static final int MAX_LENGTH = 10_000_000;
    private static final int MAX_DIGITS = 100_000;
    private static final long MAX_COMPARISONS = 10_000_000_000L;
    private static final double DIGITS_PER_BIT = 0.30103;

    static void checkLength(long length) {
        if (length > MAX_LENGTH) throw tooLarge("a string or list", MAX_LENGTH + " elements");
    }

    private static void checkDigits(double digits) {
        if (digits > MAX_DIGITS) throw tooLarge("a number", MAX_DIGITS + " digits");
    }

    /** For the library's searches, whose worst case is a product of two lengths, and which no deadline cuts short. */
    private static void checkSearch(long places, long comparisonsAtEach) {
        if (places * comparisonsAtEach > MAX_COMPARISONS) throw tooLarge("a search", MAX_COMPARISONS + " steps");
    }

    private static String searched(String text, CharSequence sought) {
        checkSearch(text.length() - sought.length(), sought.length());
        return text;
    }

    private static EvaluationException tooLarge(String what, String limit) {
        return new EvaluationException(EvaluationException.TOO_LARGE, what + " would have more than " + limit);
    }

    public static String checked(String text) {
        if (text != null) checkLength(text.length());
        return text;
    }

    /** Reading a number takes time in the square of its length, so the check comes first. */
    static String modest(String digits) {
        checkDigits(digits.length());
        return digits;
    }

    static BigDecimal modest(BigDecimal number) {
        checkDigits(digitsOf(number));
        return number;
    }

    private static double digitsOf(BigDecimal number) {
        return Math.max(digitsOf(number.unscaledValue()), Math.abs((double) number.scale()));
    }

    private static double digitsOf(BigInteger number) {
        return number.abs().compareTo(BigInteger.ONE) <= 0 ? 0 : number.bitLength() * DIGITS_PER_BIT;
    }

    public static String toString(Object receiver) {
        return checked(receiver.toString());
    }

    public static String concat(String receiver, String more) {
        return checked(receiver.concat(more));
    }

    public static String repeat(String receiver, int count) {
        checkLength((long) receiver.length() * count);
        return receiver.repeat(count);
    }

    public static String indent(String receiver, int depth) {
        checkLength(receiver.length() + receiver.lines().count() * depth);
        return receiver.indent(depth);
    }

    public static String replace(String receiver, CharSequence target, CharSequence replacement) {
        String sought = target.toString();
        searched(receiver, sought);
        long growth = replacement.length() - sought.length();
        if (growth > 0 && receiver.length() + growth * (receiver.length() + 1) > MAX_LENGTH) {
            long matches = Pattern.compile(sought, Pattern.LITERAL).matcher(receiver).results().count();
            checkLength(receiver.length() + growth * matches);
        }
        return receiver.replace(sought, replacement);
    }

    public static boolean contains(String receiver, CharSequence sought) {
        return searched(receiver, sought).contains(sought);
    }

    public static int indexOf(String receiver, String sought) {
        return searched(receiver, sought).indexOf(sought);
    }

    public static int indexOf(String receiver, String sought, int start) {
        return searched(receiver, sought).indexOf(sought, start);
    }

    public static int lastIndexOf(String receiver, String sought) {
        return searched(receiver, sought).lastIndexOf(sought);
    }

    public static int lastIndexOf(String receiver, String sought, int start) {
        return searched(receiver, sought).lastIndexOf(sought, start);
    }

    public static String replaceAll(String receiver, String pattern, String replacement) {
        return replace(receiver, pattern, replacement, Integer.MAX_VALUE);
    }

    public static String replaceFirst(String receiver, String pattern, String replacement) {
        return replace(receiver, pattern, replacement, 1);
    }

    private static String replace(String text, String pattern, String replacement, int times) {
        long references = replacement.chars().filter(letter -> letter == '$').count();
        Matcher matcher = Pattern.compile(pattern).matcher(new MeteredText(text));
        StringBuilder result = new StringBuilder();
        for (int done = 0; done < times && matcher.find(); done++) {
            int longest = 0;
            for (int group = 0; group <= matcher.groupCount(); group++) {
                longest = Math.max(longest, matcher.end(group) - matcher.start(group));
            }
            checkLength(result.length() + references * longest);
            matcher.appendReplacement(result, replacement);
        }
        return checked(matcher.appendTail(result).toString());
    }

    public static boolean matches(String receiver, String pattern) {
        return Pattern.matches(pattern, new MeteredText(receiver));
    }

    public static String[] split(String receiver, String pattern) {
        return split(receiver, pattern, 0);
    }

    public static String[] split(String receiver, String pattern, int limit) {
        if (pattern.length() == 1) return receiver.split(pattern, limit);
        return Pattern.compile(pattern).split(new MeteredText(receiver), limit);
    }

    public static String formatted(String receiver, Object[] arguments) {
        long longest = 0;
        for (Object argument : arguments) {
            if (argument instanceof String || argument instanceof Collection) {
                longest = Math.max(longest, argument.toString().length());
            }
        }
        long length = 0;
        Matcher specifier = Pattern.compile("%(?:\\d++\\$)?[-#+ 0,(<]*+(\\d*+)\\.?(\\d*+)").matcher(receiver);
        while (specifier.find()) {
            length += longest + size(specifier.group(1)) + size(specifier.group(2));
            checkLength(length);
        }
        return checked(receiver.formatted(arguments));
    }

    private static long size(String digits) {
        return digits.length() > 9 ? Integer.MAX_VALUE : Long.parseLong("0" + digits);
    }

    public static boolean addAll(List<Object> receiver, Collection<?> more) {
        checkLength((long) receiver.size() + more.size());
        return receiver.addAll(more);
    }

    public static boolean addAll(List<Object> receiver, int index, Collection<?> more) {
        checkLength((long) receiver.size() + more.size());
        return receiver.addAll(index, more);
    }

    public static boolean containsAll(List<?> receiver, Collection<?> sought) {
        checkSearch(sought.size(), receiver.size());
        return receiver.containsAll(sought);
    }

    public static boolean removeAll(List<?> receiver, Collection<?> unwanted) {
        if (unwanted instanceof List) checkSearch(receiver.size(), unwanted.size());
        return receiver.removeAll(unwanted);
    }

    public static boolean retainAll(List<?> receiver, Collection<?> wanted) {
        if (wanted instanceof List) checkSearch(receiver.size(), wanted.size());
        return receiver.retainAll(wanted);
    }

    public static void ensureCapacity(ArrayList<?> receiver, int capacity) {
        checkLength(capacity);
        receiver.ensureCapacity(capacity);
    }

    public static BigInteger pow(BigInteger receiver, int exponent) {
        checkDigits(digitsOf(receiver) * exponent);
        return receiver.pow(exponent);
    }

    public static BigDecimal pow(BigDecimal receiver, int exponent) {
        checkDigits(digitsOf(receiver) * exponent);
        return receiver.pow(exponent);
    }

    public static BigInteger multiply(BigInteger receiver, BigInteger factor) {
        checkDigits((receiver.bitLength() + (double) factor.bitLength()) * DIGITS_PER_BIT);
        return receiver.multiply(factor);
    }

    public static BigDecimal multiply(BigDecimal receiver, BigDecimal factor) {
        BigDecimal product = receiver.multiply(factor);
        checkDigits(Math.max(product.precision(), Math.abs((double) product.scale())));
        return product;
    }

    public static BigInteger shiftLeft(BigInteger receiver, int distance) {
        checkDigits(digitsOf(receiver) + distance * DIGITS_PER_BIT);
        return receiver.shiftLeft(distance);
    }
}
