// Properties, clocks and packages that the VM supplies.
// @options -Dplain=value -Dempty -Dequals=a=b -Dtwice=1 -Dtwice=2 -Daccent=é
// @stress
package library;

import static support.Report.show;

import java.nio.file.Path;
import java.time.Instant;

public class SystemFacts {
    public static void main(String[] args) throws Exception {
        for (String name : ("plain empty equals twice accent java.class.path java.version java.class.version "
                + "java.vm.specification.name java.vm.specification.version java.vm.specification.vendor "
                + "sun.java.command sun.java.launcher sun.jnu.encoding os.arch").split(" ")) {
            show(name, System.getProperty(name));
        }
        Path libraries = Path.of(System.getProperty("java.home"), "lib");
        show("class library", libraries.resolve("modules").toRealPath());
        show("boot libraries are beside it", libraries.toString().equals(System.getProperty("sun.boot.library.path")));
        for (String name : "java.vm.name java.vm.version java.vm.vendor java.vm.info java.library.path".split(" ")) {
            show(name + " is set", !System.getProperty(name).isEmpty());
        }
        Runtime runtime = Runtime.getRuntime();
        show("processors", runtime.availableProcessors());
        show("memory is in order", 0 < runtime.freeMemory(), runtime.freeMemory() <= runtime.totalMemory(),
            runtime.totalMemory() <= runtime.maxMemory());
        long start = System.nanoTime();
        Thread.sleep(20);
        show("clocks", System.nanoTime() - start >= 20_000_000,
            Math.abs(Instant.now().toEpochMilli() - System.currentTimeMillis()) < 10_000);
        show("packages", String.class.getPackage(), java.util.Arrays.stream(Package.getPackages())
            .anyMatch(each -> each.getName().equals("java.time")));
        show("resource of the image", Object.class.getResource("Object.class"), System.identityHashCode(null));
    }
}
