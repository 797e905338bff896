/** Plain blocking code. In coroutines.cpp, `price` is a C++ coroutine. */
public class Shop {
    static native int price(String item);

    static int total(String... items) {
        int total = 0;
        for (String item : items) total += price(item);
        return total;
    }
}
