package ledger;

import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;

/** Accounts whose balances always add up to zero. */
public class Ledger {
    private final Map<String, BigDecimal> balances = new TreeMap<>();

    /** Moves a positive amount. */
    public synchronized void transfer(String from, String to, BigDecimal amount) {
        if (amount.signum() <= 0) {
            throw new IllegalArgumentException("not positive: " + amount);
        }
        balances.merge(from, amount.negate(), BigDecimal::add);
        balances.merge(to, amount, BigDecimal::add);
    }

    /** The sum of all balances. */
    public synchronized BigDecimal total() {
        return balances.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** Prints the balances after many transfers. */
    public static void main(String[] args) {
        Ledger ledger = new Ledger();
        for (int i = 1; i < 100_000; i++) {
            ledger.transfer("a" + i % 7, "a" + i % 5, BigDecimal.valueOf(i, 2));
        }
        System.out.println(ledger.balances);
    }
}
