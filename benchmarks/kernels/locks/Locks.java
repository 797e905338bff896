import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/** Uncontended monitors, also nested, and the atomic instructions under java.util.concurrent. */
public final class Locks extends Kernel {
    static final class Account {
        long balance;

        synchronized void add(long amount) { balance += amount; }

        synchronized void pay(Account other, long amount) {
            add(-amount);
            other.add(amount);
        }
    }

    @Override long iteration() {
        Account[] accounts = new Account[64];
        for (int i = 0; i < accounts.length; i++) accounts[i] = new Account();
        ReentrantLock lock = new ReentrantLock();
        AtomicLong paid = new AtomicLong();
        for (int i = 0; i < 1_500_000; i++) {
            accounts[i & 63].pay(accounts[scramble(i) >>> 26], i);
            lock.lock();
            try {
                paid.addAndGet(i);
            } finally {
                lock.unlock();
            }
        }
        long checksum = paid.get();
        for (Account account : accounts) checksum = checksum * 31 + account.balance;
        return checksum;
    }

    public static void main(String[] args) { new Locks().drive(args); }
}
