// @options -Djdk.attach.allowAttachSelf=true --add-exports=jdk.attach/sun.tools.attach=ALL-UNNAMED -Xmx64m
package library;

import static support.Report.attempt;
import static support.Report.classify;
import static support.Report.show;

import com.sun.tools.attach.VirtualMachine;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** Asks of its own VM what jcmd, jstack and the installers of agents ask. */
public class Attach {
    static class Counted {}

    public static void agentmain(String options, Instrumentation given) {
        show("agentmain", options, Thread.currentThread().getName(), given.getObjectSize(new long[100]) > 800);
        if (options.equals("fail")) throw new IllegalStateException("the agent gives up");
    }

    static Stream<String> ask(VirtualMachine vm, String operation, Object... arguments) throws Exception {
        var execute = Class.forName("sun.tools.attach.HotSpotVirtualMachine")
                .getMethod("executeCommand", String.class, Object[].class);
        try (InputStream reply = (InputStream) execute.invoke(vm, operation, arguments)) {
            // Not readAllBytes: this stream ends early when it is read at an offset.
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            reply.transferTo(bytes);
            return bytes.toString().lines();
        }
    }

    static void loadAgents(VirtualMachine vm) throws Exception {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Agent-Class", "library.Attach");
        Path jar = Files.createTempFile("an agent", ".jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        attempt("agent", () -> vm.loadAgent(jar.toString(), "a=b c"));
        attempt("failing agent", () -> vm.loadAgent(jar.toString(), "fail"));
        Files.delete(jar);
        classify("native agent", () -> vm.loadAgentLibrary("nosuchagent"));
    }

    public static void main(String[] args) throws Exception {
        String id = Long.toString(ProcessHandle.current().pid());
        VirtualMachine vm = VirtualMachine.attach(id);
        show("socket", PosixFilePermissions.toString(Files.getPosixFilePermissions(Path.of("/tmp/.java_pid" + id))));

        System.setProperty("greeting", "d\u00e9j\u00e0\nvu");
        show("property", vm.getSystemProperties().get("greeting").equals(System.getProperty("greeting")));
        show("command", vm.getAgentProperties().get("sun.java.command"));
        show("jstack", ask(vm, "threaddump").anyMatch(line -> line.contains("library.Attach.main(")));
        show("jinfo", ask(vm, "printflag", "MaxHeapSize").toList());
        show("flags", ask(vm, "jcmd", "VM.flags").anyMatch(line -> line.contains("-XX:MaxHeapSize=67108864")));

        Object[] kept = new Object[37];
        Arrays.setAll(kept, index -> new Counted());
        show("histogram", ask(vm, "jcmd", "GC.class_histogram").filter(line -> line.endsWith("Attach$Counted"))
                .map(line -> line.trim().split(" +")[1]).findFirst().orElseThrow());
        Reference.reachabilityFence(kept);

        Reference<Object> weak = new java.lang.ref.WeakReference<>(new Object());
        ask(vm, "jcmd", "GC.run");
        show("collected", weak.get() == null);

        classify("unknown operation", () -> ask(vm, "nonsense"));
        loadAgents(vm);
    }
}
