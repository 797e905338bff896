// The exceptions that instructions and native methods raise, with their messages.
// @stress
package exceptions;

import static support.Report.attempt;

import java.lang.reflect.Array;

public class RaisedByTheVm {
    static int zero = 0;
    static Object text = "text";

    static class Plain {
        Object copy() throws CloneNotSupportedException { return clone(); }
    }

    public static void main(String[] args) {
        attempt("idiv", () -> 1 / zero);
        attempt("lrem", () -> 1L % zero);
        for (int index : new int[] {-1, 2, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
            attempt("baload", () -> (new byte[2])[index]);
            attempt("daload", () -> (new double[2])[index]);
            attempt("castore", () -> (new char[2])[index] = 'c');
            attempt("aastore checks the index first", () -> ((Object[]) new Integer[2])[index] = text);
        }
        attempt("aastore", () -> ((Object[]) new Integer[1])[0] = text);
        attempt("aastore of an array", () -> ((Object[]) new long[1][])[0] = new int[0]);
        attempt("newarray", () -> new int[zero - 1]);
        attempt("anewarray", () -> new String[zero - 5]);
        attempt("multianewarray", () -> new int[2][zero - 3]);
        attempt("multianewarray after zero", () -> new int[zero][zero - 4]);
        attempt("Array.newInstance", () -> Array.newInstance(int.class, -2));
        attempt("cast within java.base", () -> (Integer) text);
        attempt("cast to the class path", () -> (Plain) text);
        attempt("cast from the class path", () -> (Runnable) (Object) new Plain());
        attempt("cast within the class path", () -> (RaisedByTheVm) (Object) new Plain());
        attempt("cast of arrays", () -> (Plain[]) (Object) new int[0][]);
        attempt("cast to the platform loader", () -> (java.sql.Date) text);
        attempt("clone", () -> new Plain().copy());
        attempt("wait", () -> text.wait());
        attempt("notify", () -> text.notify());
        attempt("notifyAll", () -> text.notifyAll());
        attempt("negative wait", () -> text.wait(-1));
        attempt("negative sleep", () -> Thread.sleep(-1));
        attempt("forName", () -> Class.forName("no.Such"));
        attempt("forName with slashes", () -> Class.forName("java/lang/String"));
        attempt("forName of an array", () -> Class.forName("[Lno.Such;"));
        attempt("unbound native", () -> unbound(1, null));
    }

    static native int unbound(long a, String[] b);
}
