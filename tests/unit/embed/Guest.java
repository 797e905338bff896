/** What the embedding tests run. */
public class Guest {
    public static void main(String[] args) {
        switch (args[0]) {
            case "echo" -> System.out.println(String.join("|", args).equals("echo||two words|café 🍰"));
            case "throw" -> throw new IllegalStateException("on purpose");
            case "exit" -> System.exit(7);
            case "linger" -> linger();
            default -> System.out.println(System.getProperty(args[0]));
        }
    }

    static void linger() {
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        new Thread(() -> {
            try {
                main.join();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            System.out.println("worker");
        }).start();
    }

    static class NoMain {
        public void main(String[] args) {}
    }
}
