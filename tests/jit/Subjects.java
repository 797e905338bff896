import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.function.IntSupplier;

/** The methods that the tests of the tiers run, and then look at. */
public class Subjects {
    static int square(int number) { return number * number; }

    static int length(int number) { return Integer.toString(number).length(); }

    static int overloaded(int number) { return number; }

    static long overloaded(long number) { return number; }

    static int longLoop(int turns) {
        int sum = 0;
        for (int i = 0; i < turns; i++) sum = sum * 31 + i;
        return sum;
    }

    static int sign(int number) { return number < 0 ? -1 : 1; }

    static int callsSign(int number) { return sign(number); }

    static int choose(int key) {
        switch (key) {
            case 0: return 10;
            case 1: return 20;
            default: return 30;
        }
    }

    static class First implements IntSupplier {
        public int getAsInt() { return 0; }
    }

    static class Second extends First {}

    static class Late extends First {}

    public static class Fleeting implements IntSupplier {
        public int getAsInt() { return 3; }
    }

    static final IntSupplier[] SUPPLIERS = {new First(), new Second(), new Late()};

    static int ask(IntSupplier supplier) { return supplier.getAsInt(); }

    static int askSupplier(int index) { return ask(SUPPLIERS[index]); }

    /** Each of the low six bits leads to an unresolved instruction of its own. */
    static int askAfterSurprises(int bits) {
        int sum = 0;
        if ((bits & 1) != 0) sum += one + 1;
        if ((bits & 2) != 0) sum *= one + 3;
        if ((bits & 4) != 0) sum += one + 5;
        if ((bits & 8) != 0) sum *= one + 7;
        if ((bits & 16) != 0) sum += one + 11;
        if ((bits & 32) != 0) sum *= one + 13;
        return sum + SUPPLIERS[bits >> 6].getAsInt();
    }

    static int askHiddenClass(int times) throws Exception {
        byte[] bytes = Subjects.class.getResourceAsStream("Subjects$Fleeting.class").readAllBytes();
        MethodHandles.Lookup hidden = MethodHandles.lookup().defineHiddenClass(bytes, true);
        IntSupplier supplier = (IntSupplier) hidden.lookupClass().getConstructor().newInstance();
        int sum = 0;
        for (int i = 0; i < times; i++) sum += ask(supplier);
        return sum;
    }

    static class Retargeted {
        static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 0));
        static final MethodHandle INVOKER = SITE.dynamicInvoker();
    }

    static int retarget(int result) {
        Retargeted.SITE.setTarget(MethodHandles.constant(int.class, result));
        return result;
    }

    static int callSite(int unused) throws Throwable { return (int) Retargeted.INVOKER.invokeExact(); }

    static int one = 1;

    /** Each argument leads to an instruction that no other has resolved. */
    static int newPaths(int path) {
        return switch (path) {
            case 0 -> one + 0;
            case 1 -> one + 1;
            case 2 -> one + 2;
            case 3 -> one + 3;
            case 4 -> one + 4;
            case 5 -> one + 5;
            case 6 -> one + 6;
            case 7 -> one + 7;
            case 8 -> one + 8;
            case 9 -> one + 9;
            case 10 -> one + 10;
            case 11 -> one + 11;
            case 12 -> one + 12;
            case 13 -> one + 13;
            case 14 -> one + 14;
            case 15 -> one + 15;
            default -> 0;
        };
    }

    /** Runs enough of the class library to fill a small code cache. */
    static int runMuch(int unused) {
        java.util.Collection<String> words = java.util.stream.IntStream.range(0, 100).parallel()
                .mapToObj(i -> String.format("%08.3f %s", i / 7.0, java.time.LocalDate.ofEpochDay(i)))
                .filter(java.util.regex.Pattern.compile("\\d+-0[12]-").asPredicate())
                .collect(java.util.stream.Collectors.toCollection(java.util.TreeSet::new));
        return words.size();
    }
}
