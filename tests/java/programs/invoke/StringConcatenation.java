// Concatenation through invokedynamic (this folder alone is compiled so).
// @stress
package invoke;

public class StringConcatenation {
    public static void main(String[] args) {
        boolean z = args.length == 0;
        byte b = -1;
        char c = 'c';
        short s = -300;
        int i = Integer.MIN_VALUE;
        long j = Long.MIN_VALUE;
        float f = 0.1f;
        double d = -0.0;
        String none = null;
        Object nameless = new Object() { @Override public String toString() { return null; } };
        System.out.println("one " + i);
        System.out.println(z + "|" + b + c + s + "|" + i + j + "|" + f + d + none + nameless);
        System.out.println(("wide € " + c + (char) (c + 1000)).chars().sum());
        System.out.println(("tags \1 and \2 stay text" + i).hashCode());
        System.out.println((none + "") == "null");
        String grown = "";
        for (int round = 0; round < 40; round++) grown += round % 2 == 0 ? round : "-";
        System.out.println(grown);
    }
}
