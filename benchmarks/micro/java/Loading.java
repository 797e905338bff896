import java.io.IOException;

/** Work for the system class loader, which the loading policy chooses, and for the linking policy. */
class Loading {
    static int initialised;
    static boolean usesChildren;

    static void writeLone(int count) throws IOException { Copies.write(count, "Lone0000000"); }

    static void writeFamilies(int count) throws IOException {
        Copies.write(count, "Parent0000000", "Parent0000000$A", "Parent0000000$B", "Parent0000000$C",
                "Parent0000000$D");
    }

    /** Returns how many classes were initialised. */
    static int load(int count, boolean withChildren) throws ClassNotFoundException {
        initialised = 0;
        usesChildren = withChildren;
        for (int i = 0; i < count; i++) Copies.loadNext();
        return initialised;
    }

    static int loadLone(int count) throws ClassNotFoundException { return load(count, false); }

    static int loadParentsAlone(int count) throws ClassNotFoundException { return load(count, false); }

    static int loadFamilies(int count) throws ClassNotFoundException { return load(count, true) / 5; }

    static int askForJdkClass(int count) throws ClassNotFoundException {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        int right = 0;
        for (int i = 0; i < count; i++) {
            if (loader.loadClass("java.util.List") == java.util.List.class) right++;
        }
        return right;
    }

    static int readResource(int count) throws IOException {
        int right = 0;
        for (int i = 0; i < count; i++) {
            if (Copies.read("Lone0000000")[0] == (byte) 0xCA) right++;
        }
        return right;
    }
}

class Lone0000000 {
    static {
        Loading.initialised++;
    }
}

class Parent0000000 {
    static {
        Loading.initialised++;
        if (Loading.usesChildren) Loading.initialised += A.one() + B.one() + C.one() + D.one();
    }

    static class A {
        static int one() { return 1; }
    }

    static class B {
        static int one() { return 1; }
    }

    static class C {
        static int one() { return 1; }
    }

    static class D {
        static int one() { return 1; }
    }
}
