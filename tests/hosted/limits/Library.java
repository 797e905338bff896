import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Work that would take ages, with none of the application's code in it. */
public class Library {
    static final Pattern BACKTRACKS = Pattern.compile("(.*a){40}b");
    static final String TEXT = "a".repeat(80);

    static native void requestStop();

    static void match() { BACKTRACKS.matcher(TEXT).matches(); }
    static void replace() { TEXT.replaceAll(BACKTRACKS.pattern(), ""); }
    static void scan() { new Scanner(TEXT).findInLine(BACKTRACKS); }
    static void filter() { Stream.of(TEXT).filter(BACKTRACKS.asPredicate()).toList(); }
    static void power() { BigInteger.valueOf(3).pow(1_000_000_000); }
    static void scale() { new BigDecimal("1e300000000").toBigInteger(); }
    static void sum() { LongStream.range(0, Long.MAX_VALUE).sum(); }
    static void draw() { new Random(1).ints().max(); }

    static void search() {
        List<String> haystack = new ArrayList<>(Collections.nCopies(100_000, "hay"));
        haystack.add("needle");
        haystack.containsAll(Collections.nCopies(Integer.MAX_VALUE, "needle"));
    }

    static void copy() throws IOException {
        try (InputStream endless = new FileInputStream("/dev/zero")) {
            endless.transferTo(OutputStream.nullOutputStream());
        }
    }

    static int[] numbers;
    static List<BigDecimal> decimals;

    static int[] someNumbers() { return new Random(1).ints(20_000).toArray(); }

    static void sortNumbers() {
        numbers = someNumbers();
        requestStop();
        Arrays.sort(numbers);
    }

    static boolean numbersAreUnsortedButWhole() {
        int[] sorted = someNumbers();
        Arrays.sort(sorted);
        boolean wereSorted = Arrays.equals(numbers, sorted);
        Arrays.sort(numbers);
        return !wereSorted && Arrays.equals(numbers, sorted);
    }

    static void sortDecimals() {
        decimals = new ArrayList<>(Arrays.stream(someNumbers()).mapToObj(BigDecimal::valueOf).toList());
        requestStop();
        Collections.sort(decimals);
    }

    static boolean decimalsAreSorted() {
        return decimals.equals(Arrays.stream(someNumbers()).sorted().mapToObj(BigDecimal::valueOf).toList());
    }
}
