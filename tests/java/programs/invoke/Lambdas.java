// Each form of lambda and method reference.
// @stress
package invoke;

import static support.Report.classify;
import static support.Report.show;

import java.util.*;
import java.util.function.*;

public class Lambdas {
    interface Source { Object get(); }
    interface TextSource { String get(); }
    interface Both extends Source, TextSource {}

    private int count;

    private int next() { return ++count; }

    Supplier<Boolean> superReference() { return () -> super.equals(this); }

    static Runnable stateless() { return () -> {}; }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) {
        long j = 1L << 40;
        double d = 0.5;
        char c = 'c';
        Function<Integer, Function<Byte, String>> curried = i -> b -> List.of(j, d, c, i, b).toString();
        show("captures", curried.apply(1).apply((byte) 2));
        Lambdas self = new Lambdas();
        IntSupplier bound = self::next;
        ToLongFunction<Lambdas> unbound = Lambdas::next;
        Supplier<List<String>> constructor = ArrayList::new;
        IntFunction<long[][]> array = long[][]::new;
        ToIntFunction<List<?>> ofInterface = List::size;
        BiFunction<Integer, Integer, Object> boxing = Math::max;
        Function<String, List<String>> varargs = Arrays::asList;
        show("references", bound.getAsInt(), unbound.applyAsLong(self), constructor.get(), array.apply(2),
            ofInterface.applyAsInt(List.of(1)), boxing.apply(3, 4), varargs.apply("v"), self.superReference().get());
        Both bridged = (Both & RandomAccess) () -> "bridged";
        show("bridge and marker", ((Source) bridged).get(), bridged instanceof RandomAccess);
        Class<?> type = stateless().getClass();
        show("class", stateless() == stateless(), type.isHidden(), type.isSynthetic(), type.getNestHost());
        classify("erased argument", () -> ((Function) varargs).apply(1));
        classify("null receiver", () -> unbound.applyAsLong(null));
    }
}
