/** What ./startup runs. With an argument it stays until its input ends, so that its memory can be read. */
public final class Hello {
    public static void main(String[] args) throws java.io.IOException {
        System.out.println("Hello, world");
        if (args.length > 0) System.in.read();
    }
}
