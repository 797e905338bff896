package ledger;

import static org.junit.Assert.assertEquals;

import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.junit.Test;

public class LedgerTest {
    private final Ledger ledger = new Ledger();

    @Test(timeout = 60_000)
    public void staysBalanced() {
        IntStream.range(0, 10_000).parallel().forEach(i -> ledger.transfer("a" + i % 3, "b", BigDecimal.ONE));
        assertEquals(BigDecimal.ZERO, ledger.total());
    }

    @Test(expected = IllegalArgumentException.class)
    public void refusesNothing() {
        ledger.transfer("a", "b", BigDecimal.ZERO);
    }
}
