package launcher;

import java.util.List;

/** Prints what the command line gave it. */
public class Echo {
    public static void main(String[] args) {
        Module own = Echo.class.getModule();
        Module base = Object.class.getModule();
        System.out.println("arguments: " + List.of(args));
        System.out.println("greeting: " + System.getProperty("greeting"));
        System.out.println("assertions: " + Echo.class.desiredAssertionStatus());
        System.out.println("system assertions: " + Object.class.desiredAssertionStatus());
        System.out.println("boot loader: " + (Echo.class.getClassLoader() == null));
        System.out.println("module: " + own.getName());
        System.out.println("reads java.sql: " + ModuleLayer.boot().findModule("java.sql").map(own::canRead));
        System.out.println("exported: " + base.isExported("sun.nio.ch", own));
        System.out.println("opened: " + base.isOpen("java.lang", own));
    }
}
