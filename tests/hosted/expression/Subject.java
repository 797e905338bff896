import java.lang.invoke.MethodHandles;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;

/** A root object. Its values depend on a number, and their types do not, except for {@link #shifty}. */
public class Subject {
    public static final int ANSWER = 42;

    public static class Trouble extends RuntimeException {}

    public record Point(int x, int y) {}

    public enum Colour {
        RED,
        GREEN,
        BLUE;

        @Override
        public String toString() {
            return "not the name";
        }
    }

    public static class Named {
        public String getName() {
            return "named";
        }
    }

    private static class Secretive extends Named implements IntSupplier {
        @Override
        public String getName() {
            return "secretive";
        }

        @Override
        public int getAsInt() {
            return 7;
        }

        public int getSecret() {
            return 13;
        }
    }

    private final int n;
    private final AtomicInteger effects = new AtomicInteger();

    public final int count;
    public final long big;
    public final short small;
    public final byte tiny;
    public final char letter;
    public final Integer boxed;
    public final Object nothing = null;
    public final String nickname;
    public final int[] ints;
    public final double[] doubles = {0.5, -0.0, Double.NaN, Double.POSITIVE_INFINITY, 1e300};
    public final boolean[] flags = {true, false};
    public final String[] words = {"one", "", "thr\u00e9e"};
    public final List<Integer> numbers;
    public final Set<String> tags = new TreeSet<>(List.of("x", "y", "z"));
    public final Map<String, Integer> scores = new HashMap<>();
    public final AtomicInteger atomic;
    public final BigDecimal price;
    public final BigInteger huge;
    public final Date date;
    public final StringBuilder builder;
    public final Colour colour;
    public final Point point = new Point(3, 4);
    public final Object secretive = new Secretive();
    public final Object shifty;
    public final List<Integer> anyList;
    public final Object[] smuggled = {
        "harmless", String.class, ClassLoader.getSystemClassLoader(), String.class.getModule(),
        String.class.getMethods()[0], MethodHandles.lookup(), MethodHandles.zero(int.class)
    };

    public Subject(int n) {
        this.n = n;
        count = n % 11 == 10 ? Integer.MIN_VALUE : n % 13 == 12 ? Integer.MAX_VALUE : n % 9 - 3;
        big = (n % 7 - 2) * 3_000_000_019L;
        small = (short) (n * 331);
        tiny = (byte) (n * 7 + 1);
        letter = (char) ('a' + n % 26);
        boxed = 1000 - n;
        nickname = n % 3 == 0 ? null : n % 3 == 1 ? "" : "nick" + n;
        ints = new int[] {n, -n, 3, n % 4};
        numbers = new ArrayList<>(List.of(n % 5, 2, n, -1));
        scores.put("a", n);
        scores.put("count", 2);
        atomic = new AtomicInteger(n + 1);
        price = BigDecimal.valueOf(n * 37L + 5, n % 3);
        huge = BigInteger.valueOf(n + 1).shiftLeft(70);
        date = new Date(n % 4);
        builder = new StringBuilder("name").append(n % 2);
        colour = Colour.values()[n % 3];
        shifty = new Object[] {n, (double) n, "s" + n, (long) n, null, List.of(n), n % 2 == 0, price}[n % 8];
        anyList = n % 2 == 0 ? numbers : List.of(1, 2, 3);
    }

    public double getRatio() {
        return n / 8.0 - 3;
    }

    public float getWeight() {
        return n * 0.1f;
    }

    public String getName() {
        return "name" + n % 5;
    }

    public boolean isEven() {
        return n % 2 == 0;
    }

    public int getxPosition() {
        return n;
    }

    public Subject getSelf() {
        return this;
    }

    public Subject getFriend() {
        return n % 4 == 0 ? null : this;
    }

    public Object getLoud() {
        return new Object() {
            @Override
            public String toString() {
                return "loud" + tick();
            }
        };
    }

    /** A side effect, whose value shows how many there have been. */
    public int tick() {
        return effects.incrementAndGet();
    }

    public Object note(Object value) {
        tick();
        return value;
    }

    public int takeEffects() {
        return effects.getAndSet(0);
    }

    public int risky(int value) {
        tick();
        if (value % 5 == 4) throw new Trouble();
        return value;
    }

    public String cast(Object value) {
        tick();
        return (String) value;
    }

    public void nothingBack() {
        tick();
    }

    public String kind(Number value) {
        return "Number";
    }

    public String kind(Long value) {
        return "Long";
    }

    public String kind(CharSequence value) {
        return "CharSequence";
    }

    public String kind(List<?> value) {
        return "List";
    }

    public String kind(Object value) {
        return "Object";
    }

    public String width(int value) {
        return "int";
    }

    public String width(long value) {
        return "long";
    }

    public String width(double value) {
        return "double";
    }

    public long asLong(long value) {
        return value;
    }

    public int asInt(int value) {
        return value;
    }

    public Double asDouble(Double value) {
        return value;
    }

    public String asText(String value) {
        return value;
    }

    public char asChar(char value) {
        return value;
    }

    public Colour asColour(Colour value) {
        return value;
    }

    public long sum(long... values) {
        return Arrays.stream(values).sum();
    }

    public String list(String first, Object... rest) {
        return first + Arrays.toString(rest);
    }

    @Override
    public String toString() {
        return "subject" + n;
    }

    public Map<String, Object> variables() {
        return Map.of("i", n % 6 + 1, "d", n * 0.25, "s", "v" + n % 3, "b", n % 5 < 2);
    }

    /** A value with its class, on one line. */
    public static String show(Object value) {
        if (value == null) return "null";
        String listed = Arrays.deepToString(new Object[] {value});
        StringBuilder shown = new StringBuilder(value.getClass().getSimpleName()).append(' ');
        for (char each : listed.substring(1, listed.length() - 1).toCharArray()) {
            shown.append(each < ' ' || each > '~' ? "\\" + (int) each : each);
        }
        return shown.toString();
    }
}
