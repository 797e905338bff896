// Ctrl-C runs the hooks and ends the VM.
// @interrupt
// @exit 130
// @stress
package lifecycle;

public class ControlC {
    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        System.out.println("ready");
        while (true) {}
    }
}
