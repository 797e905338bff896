// Child processes: pipes, environment, exit codes, and signals that the VM must not leave blocked in them.
package library;

import static support.Report.classify;
import static support.Report.show;

public class Processes {
    public static void main(String[] args) throws Exception {
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", "read line; echo \"$line $GREETING\"; exit 7");
        builder.environment().put("GREETING", "from the environment");
        Process shell = builder.start();
        try (var input = shell.outputWriter()) {
            input.write("from the pipe,\n");
        }
        show("shell", shell.inputReader().readLine(), shell.waitFor());

        Process sleeper = new ProcessBuilder("sleep", "60").start();
        show("child", sleeper.isAlive(), sleeper.toHandle().parent().orElseThrow().equals(ProcessHandle.current()));
        sleeper.destroy();
        show("destroyed", sleeper.onExit().get().exitValue());
        classify("missing program", () -> new ProcessBuilder("/no/such/program").start());
    }
}
