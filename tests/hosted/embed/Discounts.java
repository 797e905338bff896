/** A function for SQL, which C++ implements. */
public class Discounts {
    public static native double discounted(double price, int percent);
}
