// Endless recursion of every kind ends in a StackOverflowError, after which the program goes on.
// @options -Xss512k
package exceptions;

import static support.Report.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import support.Report.Statement;

public class EndlessRecursion {
    static int entered;
    static int left;
    static Method reflected;
    static MethodHandle handle;

    static class Link {
        final Link next = new Link();
    }

    static void plain() { plain(); }

    static double wide(long a, double b, Object c, long d) { return a + wide(d, b + 1, c, a) * b; }

    static synchronized void locked() {
        entered++;
        try {
            locked();
        } finally {
            left++;
        }
    }

    static void throughReflection() throws Exception { reflected.invoke(null); }

    static void throughHandle() throws Throwable { handle.invokeExact(); }

    static int catchAtTheBottom() {
        try {
            return catchAtTheBottom() + 1;
        } catch (StackOverflowError e) {
            return 0;
        }
    }

    static void overflow(String label, Statement recursion) {
        try {
            recursion.execute();
        } catch (Throwable thrown) {
            while (thrown.getCause() != null) thrown = thrown.getCause();
            show(label, thrown, thrown.getStackTrace().length);
        }
    }

    public static void main(String[] args) throws Exception {
        reflected = EndlessRecursion.class.getDeclaredMethod("throughReflection");
        handle = MethodHandles.lookup().findStatic(EndlessRecursion.class, "throughHandle",
            MethodType.methodType(void.class));
        // Wrapping an error loads this class, which there is no room to do at the bottom of the stack.
        show("wrapper", new java.lang.reflect.InvocationTargetException(null));
        for (int round = 0; round < 2; round++) {
            overflow("plain", EndlessRecursion::plain);
            overflow("wide", () -> wide(1, 2, args, 3));
            overflow("constructor", Link::new);
            overflow("locked", EndlessRecursion::locked);
            show("  unwound", entered == left, Thread.holdsLock(EndlessRecursion.class));
            overflow("reflection", EndlessRecursion::throughReflection);
            overflow("method handle", EndlessRecursion::throughHandle);
            show("caught more than 1000 deep", catchAtTheBottom() > 1000);
        }
        Thread small = new Thread(null, () -> overflow("small thread", EndlessRecursion::plain), "small", 256 << 10);
        small.start();
        small.join();
    }
}
