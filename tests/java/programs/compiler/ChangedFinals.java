// Injectors and serialisers set final fields of objects that compiled code has just made or read.
// @options -Xbatch --add-opens=java.base/java.lang=ALL-UNNAMED -XX:CompileCommand=quiet -XX:CompileCommand=dontinline,*::apart
package compiler;

import static support.Report.show;
import static support.Unchecked.UNSAFE;
import static support.Unchecked.opened;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;

public class ChangedFinals {
    static class Service {
        final StringBuilder name = new StringBuilder("default");
    }

    record Pair(Object first) {}

    static class LikePair { Object first; }

    interface Change { void apply(Object target, Object value) throws Throwable; }

    interface Check { boolean holds(int turn) throws Throwable; }

    static final Field NAME = opened(Service.class, "name");
    static final long TEXT_OFFSET = UNSAFE.objectFieldOffset(opened(String.class, "value"));
    static final long FIRST_OFFSET = UNSAFE.objectFieldOffset(opened(LikePair.class, "first"));
    static final byte[][] WORDS = {{'a'}, {'b', 'b'}};

    static long nameOffset = UNSAFE.objectFieldOffset(NAME);
    static MethodHandle setter;
    static String text = new String("text");
    static Pair pair = new Pair(null);
    static Integer number = 1000;

    static void apart(Change change, Object target, Object value) throws Throwable { change.apply(target, value); }

    static void countStale(String label, Check check) throws Throwable {
        int stale = 0;
        for (int turn = 0; turn < 12_000; turn++) stale += check.holds(turn) ? 0 : 1;
        show(label, stale);
    }

    static void newObjects() throws Throwable {
        StringBuilder injected = new StringBuilder("injected");
        setter = MethodHandles.lookup().unreflectSetter(NAME);
        countStale("reflection", turn -> {
            Service made = new Service();
            apart(NAME::set, made, injected);
            return made.name == injected;
        });
        countStale("a setter handle", turn -> {
            Service made = new Service();
            setter.invokeExact(made, injected);
            return made.name == injected;
        });
        countStale("Unsafe, in a later iteration", turn -> {
            Service made = new Service();
            StringBuilder seen = null;
            for (int i = 0; i < 2; i++) {
                seen = made.name;
                UNSAFE.putObject(made, nameOffset, injected);
            }
            return seen == injected;
        });
        countStale("only once the code is hot", turn -> {
            Service made = new Service();
            apart(turn < 11_000 ? (target, value) -> {} : NAME::set, made, injected);
            return (made.name == injected) == (turn >= 11_000);
        });
    }

    static void objectsAlreadyRead() throws Throwable {
        countStale("a string", turn -> {
            String refilled = text;
            int before = refilled.length();
            apart((target, value) -> UNSAFE.putObject(target, TEXT_OFFSET, value), refilled, WORDS[turn % 2]);
            return before != 0 && refilled.length() == turn % 2 + 1;
        });
        countStale("a record", turn -> {
            Pair changed = pair;
            Object before = changed.first();
            apart((target, value) -> UNSAFE.putObject(target, FIRST_OFFSET, value), changed, WORDS[turn % 2]);
            return changed.first() != before;
        });
        Field value = opened(Integer.class, "value");
        countStale("a box", turn -> {
            Integer changed = number;
            int before = changed;
            apart(value::set, changed, before + 1);
            return changed == before + 1;
        });
    }

    public static void main(String[] args) throws Throwable {
        newObjects();
        objectsAlreadyRead();
    }
}
