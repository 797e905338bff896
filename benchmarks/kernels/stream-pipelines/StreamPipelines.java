import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sequential streams: chains of small calls through lambdas, which reward inlining. */
public final class StreamPipelines extends Kernel {
    record Order(int customer, int quantity, long cents) {}

    @Override long iteration() {
        List<Order> orders = IntStream.range(0, 2000)
            .mapToObj(i -> new Order(i % 37, i % 9, scramble(i) >>> 20)).toList();
        long checksum = 0;
        for (int round = 0; round < 600; round++) {
            int least = round % 9;
            checksum += orders.stream().filter(order -> order.quantity() >= least)
                .mapToLong(order -> order.quantity() * order.cents()).sum();
            checksum += orders.stream()
                .collect(Collectors.groupingBy(Order::customer, Collectors.summingInt(Order::quantity))).get(least);
            checksum += orders.stream().flatMapToInt(order -> IntStream.range(0, order.quantity()))
                .map(n -> n * n).sum();
        }
        return checksum;
    }

    public static void main(String[] args) { new StreamPipelines().drive(args); }
}
