/** Leaks until the heap is full, in a loop that is compiled long before then. */
public class Leak {
    static Object[] chain;

    public static void main(String[] arguments) {
        try {
            while (true) chain = new Object[] {chain, new byte[40]};
        } catch (OutOfMemoryError e) {
            chain = null;
            System.out.println("recovered");
        }
    }
}
