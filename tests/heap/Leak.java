/** Leaks until the heap is full, amid garbage, in a loop that is compiled long before then. */
public class Leak {
    static Object[] chain;
    static Object garbage;

    public static void main(String[] arguments) {
        try {
            while (true) {
                chain = new Object[] {chain, new byte[40]};
                for (int i = 0; i < 4; i++) garbage = new byte[100];
            }
        } catch (OutOfMemoryError e) {
            chain = null;
            System.out.println("recovered");
        }
    }
}
