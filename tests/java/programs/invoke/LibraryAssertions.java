// With its assertions on, java.lang.invoke checks what the VM tells it about each member.
// @options -esa
package invoke;

import static java.lang.invoke.MethodType.methodType;
import static support.Report.attempt;
import static support.Report.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

public class LibraryAssertions {
    static long total = 5;

    static void showSize(Class<?> named) {
        attempt("size through " + named.getSimpleName(), () -> {
            MethodHandle size = MethodHandles.lookup().findVirtual(named, "size", methodType(int.class));
            return size.invoke(new ArrayList<>(List.of(1, 2)));
        });
    }

    public static void main(String[] args) {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        show("assertions", MethodHandle.class.desiredAssertionStatus());
        attempt("concatenation", () -> total + "|" + 0.5f + args.length + 'c');
        attempt("lambda", () -> ((LongUnaryOperator) operand -> operand + args.length).applyAsLong(7));
        for (Class<?> named : List.of(List.class, AbstractList.class, ArrayList.class)) showSize(named);
        attempt("inherited default method",
                () -> lookup.findVirtual(AbstractList.class, "stream", methodType(Stream.class)));
        attempt("Object's method through an interface",
                () -> lookup.findVirtual(Runnable.class, "toString", methodType(String.class)));
        attempt("final method", () -> lookup.unreflect(Object.class.getMethod("getClass")).invoke("text"));
        attempt("constructor", () -> lookup.findConstructor(ArrayList.class, methodType(void.class)).invoke());
        attempt("variable handle",
                () -> (long) lookup.findStaticVarHandle(LibraryAssertions.class, "total", long.class).getAndAdd(2L));
        attempt("adapted getter", () -> {
            MethodHandle getter = lookup.findStaticGetter(LibraryAssertions.class, "total", long.class);
            return MethodHandles.dropArguments(getter, 0, double.class, long.class).invoke(1.0, 2L);
        });
    }
}
