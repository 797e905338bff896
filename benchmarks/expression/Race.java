import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.*;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The expressions, each with its Java twin, and the timing of the two. */
public class Race {
    private static final Map<String, Function<Order, Object>> TWINS = new LinkedHashMap<>();

    static {
        TWINS.put("customer.name", order -> order.getCustomer().getName());
        TWINS.put("price * quantity * 1.2 + 5", order -> order.getPrice() * order.quantity * 1.2 + 5);
        TWINS.put("customer.age >= 18 and (price > 100 or quantity % 2 == 0)",
                order -> order.getCustomer().getAge() >= 18 && (order.getPrice() > 100 || order.quantity % 2 == 0));
        TWINS.put("customer.name == 'customer7' ? 'known' : 'new'",
                order -> "customer7".equals(order.getCustomer().getName()) ? "known" : "new");
        TWINS.put("coupon?.trim() ?: 'none'", order -> {
            String coupon = order.getCoupon();
            String trimmed = coupon == null ? null : coupon.trim();
            return trimmed == null || trimmed.isEmpty() ? "none" : trimmed;
        });
        TWINS.put("stock['apple'] + items[1].length()",
                order -> order.getStock().get("apple") + order.getItems().get(1).length());
        TWINS.put("customer.name.substring(2, 9).indexOf('m')",
                order -> order.getCustomer().getName().substring(2, 9).indexOf("m"));
        TWINS.put("customer.name + ': ' + quantity + ' items'",
                order -> order.getCustomer().getName() + ": " + order.quantity + " items");
        TWINS.put("Dear #{customer.name}, you have #{quantity} items",
                order -> "Dear " + order.getCustomer().getName() + ", you have " + order.quantity + " items");
    }

    private static final int PASSES = 1000;
    private static final Order[] ORDERS = new Order[1000];

    static {
        Arrays.setAll(ORDERS, Order::new);
    }

    public static String[] sources() {
        return TWINS.keySet().toArray(new String[0]);
    }

    public static Object[] orders() {
        return ORDERS;
    }

    /** Applies a function to each element, and keeps the results so that none can be optimised away. */
    public static class Loop implements BiConsumer<Function<Object, Object>, Object[]> {
        private final Object[] results = new Object[1000];

        @Override
        public void accept(Function<Object, Object> function, Object[] roots) {
            for (int i = 0; i < roots.length; i++) results[i] = function.apply(roots[i]);
        }
    }

    /** Each function gets a copy of the loop's class, so that the optimiser sees one target there and may inline it. */
    @SuppressWarnings("unchecked")
    private static BiConsumer<Object, Object[]> newLoop() throws Exception {
        URL[] path = {Race.class.getProtectionDomain().getCodeSource().getLocation()};
        Class<?> copy = new URLClassLoader(path, null).loadClass(Loop.class.getName());
        return (BiConsumer<Object, Object[]>) copy.getConstructor().newInstance();
    }

    /** The nanoseconds of CPU time for a call of the expression and of its twin, each in its best round. */
    public static double[] run(String source, Function<Object, Object> compiled, int rounds) throws Exception {
        Function<Order, Object> twin = TWINS.get(source);
        for (Order order : ORDERS) {
            if (!twin.apply(order).equals(compiled.apply(order))) throw new AssertionError(source + " differs");
        }
        List<Object> functions = List.of(compiled, twin);
        List<BiConsumer<Object, Object[]>> loops = List.of(newLoop(), newLoop());
        double[] best = {Double.MAX_VALUE, Double.MAX_VALUE};
        for (int turn = 0; turn < 2 * rounds; turn++) {
            int side = turn % 2;
            long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            for (int pass = 0; pass < PASSES; pass++) loops.get(side).accept(functions.get(side), ORDERS);
            long taken = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
            best[side] = Math.min(best[side], (double) taken / PASSES / ORDERS.length);
        }
        return best;
    }
}
