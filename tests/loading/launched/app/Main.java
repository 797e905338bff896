package app;

import java.util.Collections;
import java.util.ServiceLoader;

/** Prints what a program can tell of how it was loaded. Only a line that starts with "loader" may differ from HotSpot's. */
public class Main {
    public static void main(String[] arguments) throws Exception {
        ClassLoader system = ClassLoader.getSystemClassLoader();
        ClassLoader definer = lib.Library.class.getClassLoader();
        System.out.println("loader " + definer.getClass().getSimpleName() + (definer == system ? ", the system's" : ""));
        System.out.println(definer.getName());
        System.out.println(System.getProperty("java.class.path"));
        System.out.println(Main.class.getModule().getName());
        System.out.println(Main.class.getProtectionDomain().getCodeSource().getLocation());
        System.out.println(system.loadClass("lib.Library") == lib.Library.class);
        System.out.println(Class.forName(system.getUnnamedModule(), "app.Main") == Main.class);
        System.out.println(Thread.currentThread().getContextClassLoader() == system);
        System.out.println(lib.Library.class.getPackage().getImplementationVersion());
        System.out.println(lib.Library.here());
        System.out.println(Collections.list(system.getResources("lib/Library.class")));
        System.out.println(Main.class.getClassLoader().getResource("lib/Library.class"));
        ServiceLoader.load(Runnable.class).forEach(Runnable::run);
        System.out.println(java.util.spi.ToolProvider.findFirst("javac").isPresent());
        try {
            System.out.println((String) (Object) new lib.Library());
        } catch (ClassCastException failure) {
            System.out.println(failure.getMessage());
        }
        System.exit(3);
    }
}
