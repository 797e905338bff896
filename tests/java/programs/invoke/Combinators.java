// The library's method handle combinators.
package invoke;

import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;
import static support.Report.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;

public class Combinators {
    static int divide(int a, int b) { return a / b; }

    static boolean isEven(int a) { return a % 2 == 0; }

    static int cleanUp(Throwable thrown, int result) {
        show("  finally", thrown, result);
        return -result;
    }

    static MethodHandle own(String name) throws Exception {
        return lookup().unreflect(Arrays.stream(Combinators.class.getDeclaredMethods())
            .filter(method -> method.getName().equals(name)).findFirst().orElseThrow());
    }

    public static void main(String[] args) throws Throwable {
        MethodHandle divide = own("divide");
        MethodHandle sum = lookup().findStatic(Integer.class, "sum", divide.type());
        MethodHandle half = insertArguments(divide, 1, 2);
        MethodHandle list = lookup().unreflect(Arrays.class.getMethod("asList", Object[].class));
        show("insert, permute", half.invoke(9), permuteArguments(divide, divide.type(), 1, 0).invoke(2, 10));
        show("filter, fold", filterArguments(sum, 0, half, half).invoke(8, 6), foldArguments(sum, half).invoke(8),
            filterReturnValue(sum, half).invoke(3, 5));
        show("spread, collect", sum.asSpreader(int[].class, 2).invoke(new int[] {1, 2}), list.invoke(1, 2L, "three"));
        show("sixty arguments", list.invokeWithArguments(new Object[60]).toString().length());
        MethodHandle guarded = guardWithTest(own("isEven"), half, identity(int.class));
        show("guard", guarded.invoke(10), guarded.invoke(11));
        MethodHandle fallback = dropArguments(constant(int.class, -1), 0, ArithmeticException.class);
        show("catch", catchException(divide, ArithmeticException.class, fallback).invoke(1, 0));
        show("finally", tryFinally(divide, own("cleanUp")).invoke(6, 3));
        show("loop", countedLoop(constant(int.class, 1000), zero(int.class), sum).invoke());
        show("cast", explicitCastArguments(half, methodType(byte.class, double.class)).invoke(1000.9));
        show("invoker", exactInvoker(half.type()).invoke(half, 4),
            arrayElementGetter(char[].class).invoke(new char[1], 0));
        show("as an interface", MethodHandleProxies.asInterfaceInstance(IntBinaryOperator.class, sum).applyAsInt(2, 3));
    }
}
