import java.util.HashMap;
import java.util.Map;

/** Boxing, hashing, casts and reference stores, inside the class library. */
public final class HashMaps extends Kernel {
    @Override long iteration() {
        Map<Integer, Integer> counts = new HashMap<>();
        int state = 1;
        for (int i = 0; i < 2_000_000; i++) {
            state = scramble(state);
            Integer key = state >>> 17;
            Integer count = counts.get(key);
            if (i % 8 == 0) counts.remove(key);
            else counts.put(key, count == null ? 1 : count + 1);
        }
        long checksum = 0;
        for (Map.Entry<Integer, Integer> entry : counts.entrySet()) {
            checksum += (long) entry.getKey() * entry.getValue();
        }
        return checksum;
    }

    public static void main(String[] args) { new HashMaps().drive(args); }
}
