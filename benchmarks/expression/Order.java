import java.util.List;
import java.util.Map;

public class Order {
    public static class Customer {
        private final String name;
        private final int age;

        Customer(int n) {
            name = "customer" + n % 50;
            age = n % 80;
        }

        public String getName() {
            return name;
        }

        public int getAge() {
            return age;
        }
    }

    public final int quantity;
    private final double price;
    private final Customer customer;
    private final String coupon;
    private final List<String> items;
    private final Map<String, Integer> stock;

    Order(int n) {
        quantity = n % 17;
        price = n * 0.25;
        customer = new Customer(n);
        coupon = n % 3 == 0 ? null : " c" + n;
        items = new java.util.ArrayList<>(List.of("apple", "pear" + n));
        stock = new java.util.HashMap<>(Map.of("apple", n, "pear", 2));
    }

    public double getPrice() {
        return price;
    }

    public Customer getCustomer() {
        return customer;
    }

    public String getCoupon() {
        return coupon;
    }

    public List<String> getItems() {
        return items;
    }

    public Map<String, Integer> getStock() {
        return stock;
    }
}
