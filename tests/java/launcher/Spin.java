package launcher;

/** Prints its process id, and keeps one method hot for long enough that a background compiler gets to it. */
public class Spin {
    static int hotMethod(int value) { return value * 31 + 1; }

    static void coldMethod() { System.out.println(ProcessHandle.current().pid()); }

    public static void main(String[] args) {
        coldMethod();
        int value = 0;
        for (long end = System.nanoTime() + 1_000_000_000; System.nanoTime() < end;) {
            for (int i = 0; i < 100_000; i++) value = hotMethod(value);
        }
    }
}
