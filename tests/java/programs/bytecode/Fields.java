// Fields of every type: plain, static, volatile, inherited and hidden. A store must leave its neighbours alone.
// @stress
package bytecode;

import static support.Report.show;

public class Fields {
    static class Base {
        byte b;
        long j;
        boolean z;
        Object l;
        short s;
        int hidden = 1;
        static String inherited = "Base";
    }

    interface Constants {
        int[] TABLE = {4, 5};
    }

    static class Derived extends Base implements Constants {
        char c;
        double d;
        volatile byte volatileByte;
        float f;
        volatile long volatileLong;
        int hidden = 2;
        volatile double volatileDouble;
        volatile Object volatileReference;

        void print(String label) {
            show(label, b, j, z, l, s, c, d, f, volatileByte, volatileLong, volatileDouble, volatileReference);
        }
    }

    static boolean z;
    static byte b;
    static char c;
    static volatile short s;
    static int i;
    static volatile long j;
    static float f;
    static double d;
    static Object l;

    public static void main(String[] args) {
        Derived object = new Derived();
        object.print("fresh");
        object.b = -1;
        object.c = 0xffff;
        object.f = Float.MIN_VALUE;
        object.volatileLong = Long.MIN_VALUE + 1;
        object.l = "plain";
        object.print("half set");
        object.j = object.volatileLong--;
        object.z = true;
        object.s = object.volatileByte = -128;
        object.d = object.volatileDouble -= 0.25;
        object.volatileReference = object.l;
        object.print("all set");
        show("hiding", object.hidden, ((Base) object).hidden, Derived.inherited, Derived.TABLE);
        show("fresh statics", z, b, c, s, i, j, f, d, l);
        show("assigned", z ^= true, --b, --c, --s, --i, --j, --f, --d, l = "static");
        show("read back", z, b + 0, c + 0, s + 0, i, j, f, d, l);
    }
}
