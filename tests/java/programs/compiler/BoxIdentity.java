// A box that a variable takes from one of two others is still that box after optimised code has removed it.
// @options -Xbatch
package compiler;

public class BoxIdentity {
    static Integer kept;

    static boolean isFirst(int number, boolean takesFirst, boolean asks) {
        Integer first = number;
        Integer second = number + 1;
        Integer taken = takesFirst ? first : second;
        if (asks) return taken == first;
        return taken > 0;
    }

    static boolean isKept(int number, boolean takesFirst, boolean asks) {
        Integer taken = takesFirst ? (kept = number) : Integer.valueOf(number + 1);
        if (asks) return taken == kept;
        return taken > 0;
    }

    public static void main(String[] arguments) {
        int positive = 0;
        for (int round = 0; round < 30_000; round++) {
            if (isFirst(round & 2047, round % 3 == 0, false)) positive++;
            if (isKept(round & 2047, round % 3 == 0, false)) positive++;
        }
        System.out.println(positive);
        System.out.println(isFirst(1000, true, true) + " " + isFirst(1000, false, true));
        System.out.println(isKept(1000, true, true) + " " + isKept(1000, false, true));
    }
}
