package launcher;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reports on the part of its process that its argument names. */
public class Surroundings {
    static final String ID = Long.toString(ProcessHandle.current().pid());

    /** Returns all that the command prints. */
    static String run(String... command) throws Exception {
        Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(child.getInputStream().readAllBytes());
        child.waitFor();
        return output;
    }

    static String tool(String name) { return System.getProperty("java.home") + "/bin/" + name; }

    static String lineOf(String file, String start) throws Exception {
        return Files.readAllLines(Path.of(file)).stream().filter(line -> line.startsWith(start)).findFirst().get();
    }

    static void showCodePoints(String text) { System.out.println(text.codePoints().boxed().toList()); }

    static void keepToOneProcessor() throws Exception {
        System.out.println(Runtime.getRuntime().availableProcessors());
        String first = lineOf("/proc/self/status", "Cpus_allowed_list").split("\\D+")[1];
        run("taskset", "--all-tasks", "--cpu-list", "--pid", first, ID);
        Thread.sleep(100);  // HotSpot keeps its count for 20 ms.
        System.out.println(Runtime.getRuntime().availableProcessors());
    }

    static boolean answersJcmd() throws Exception { return run(tool("jcmd"), ID, "VM.uptime").endsWith(" s\n"); }

    static void quitBesideTrigger() throws Exception {
        System.out.println(answersJcmd());
        Path trigger = Files.createFile(Path.of("/tmp/.attach_pid" + ID));
        run("sh", "-c", "kill -QUIT " + ID);
        Thread.sleep(1000);
        Files.delete(trigger);
    }

    static void showTraceOfLambda() {
        Runnable show = () -> System.out.println(new Throwable().getStackTrace().length);
        show.run();
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "child" -> System.out.print(run(tool("java"), "-version"));
            case "server-child" -> System.out.print(run(tool("java"), "-server", "-version"));
            case "word" -> {
                showCodePoints(System.getProperty("word"));
                List<String> flags = ManagementFactory.getRuntimeMXBean().getInputArguments();
                showCodePoints(flags.get(flags.size() - 1));
            }
            case "open-files" -> System.out.println(lineOf("/proc/self/limits", "Max open files").split(" +")[3]);
            case "processors" -> keepToOneProcessor();
            case "jcmd" -> System.out.println(answersJcmd());
            case "trigger" -> quitBesideTrigger();
            case "trace" -> showTraceOfLambda();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
