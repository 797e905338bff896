/** The class whose life class_trace.cpp follows. */
public class Greeter {
    private static final StringBuilder greeting = new StringBuilder("Hello");

    public static void main(String[] arguments) {
        System.out.println(greeting);
    }
}
