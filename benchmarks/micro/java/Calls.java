/** The VM is told to inline no method named `callee`, so each of these is a real call. */
class Calls {
    interface Step {
        int callee(int number);
    }

    abstract static class Base implements Step {
        @Override public abstract int callee(int number);
    }

    static class A extends Base {
        @Override public int callee(int number) { return number + 1; }
    }

    static class B extends Base {
        @Override public int callee(int number) { return number + 1; }
    }

    static class C extends Base {
        @Override public int callee(int number) { return number + 1; }
    }

    static class D extends Base {
        @Override public int callee(int number) { return number + 1; }
    }

    static final Base[] ALIKE = {new A(), new A(), new A(), new A()};
    static final Base[] MIXED = {new A(), new B(), new C(), new D()};
    static final IllegalStateException THROWN = new IllegalStateException();

    static int callee(int number) { return number + 1; }

    static void callee(IllegalStateException thrown) { throw thrown; }

    static int callStatic(int count) {
        int total = 0;
        for (int i = 0; i < count; i++) total = callee(total);
        return total;
    }

    // The next two share no loop, since a call site remembers the classes that it has seen.

    static int callOneClass(int count) {
        int total = 0;
        for (int i = 0; i < count; i++) total = ALIKE[i & 3].callee(total);
        return total;
    }

    static int callFourClasses(int count) {
        int total = 0;
        for (int i = 0; i < count; i++) total = MIXED[i & 3].callee(total);
        return total;
    }

    static int callInterface(int count) {
        Step[] steps = MIXED;
        int total = 0;
        for (int i = 0; i < count; i++) total = steps[i & 3].callee(total);
        return total;
    }

    static int callThrowing(int count) {
        int caught = 0;
        for (int i = 0; i < count; i++) {
            try {
                callee(THROWN);
            } catch (IllegalStateException expected) {
                caught++;
            }
        }
        return caught;
    }
}
