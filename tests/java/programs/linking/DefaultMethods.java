// Selection among default, abstract and class methods (JVMS 5.4.6), also where javac would refuse the hierarchy.
// @asm
// @stress
package linking;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Edit.*;
import static support.Report.classify;
import static support.Report.show;

import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.tree.ClassNode;

public class DefaultMethods {
    interface Top { default String who() { return "Top"; } }
    interface Left extends Top { default String who() { return "Left"; } }
    interface Right extends Top { default String spare() { return "Right"; } }
    interface Unrelated { String demand(); }
    interface Bottom extends Left { String demand(); }

    static class Base { public String spare() { return "Base"; } }
    static class Diamond extends Base implements Right, Left {}
    static class Explicit implements Left, Right { public String who() { return "via " + Left.super.who(); } }
    static class Inheriting extends Explicit implements Top {}
    abstract static class Miranda implements Unrelated { String call() { return demand(); } }
    static class Concrete extends Miranda implements Bottom { public String demand() { return "Concrete"; } }

    static class ByInterface { public static Object run() { return ((Top) new Diamond()).who(); } }
    static class ByClass { public static Object run() { return new Diamond().who(); } }
    static class OnConcrete { public static Object run() { return ((Top) new Concrete()).who(); } }
    static class ByMiranda { public static Object run() { return new Concrete().call(); } }
    static class BySuper { public static Object run() { return new Explicit().who(); } }

    /** The specification names this error; HotSpot throws its subclass AbstractMethodError. */
    static class Conflicted {
        public static Object run() {
            try {
                return ByInterface.run();
            } catch (IncompatibleClassChangeError e) {
                return "refused";
            }
        }
    }

    static void after(String label, Class<?> changed, Consumer<ClassNode> change, Class<?>... clients) {
        for (Class<?> client : clients) {
            classify(label + ", " + client.getSimpleName(), () -> afterChanging(changed, change).run(client.getName()));
        }
    }

    public static void main(String[] args) {
        show("as compiled", ByInterface.run(), ByClass.run(), ByMiranda.run(), BySuper.run(),
            ((Top) new Inheriting()).who(), ((Right) new Diamond()).spare());
        Class<?>[] diamond = {ByInterface.class, ByClass.class};
        Consumer<ClassNode> gainsWho = renameMethod("spare", "who");
        after("conflict", Right.class, gainsWho, ByClass.class, Conflicted.class);
        after("class wins", Base.class, gainsWho, diamond);
        after("private class method", Base.class, gainsWho.andThen(methodVisibility("who", ACC_PRIVATE)),
            ByClass.class);
        after("package class method", Base.class, gainsWho.andThen(methodVisibility("who", 0)), diamond);
        after("private interface method", Right.class, gainsWho.andThen(methodVisibility("who", ACC_PRIVATE)), diamond);
        after("static interface method", Right.class, gainsWho.andThen(n -> method(n, "who").access |= ACC_STATIC),
            diamond);
        after("override removed", Left.class, removeMethod("who"), ByInterface.class, ByClass.class, BySuper.class);
        after("abstract again", Bottom.class, renameMethod("demand", "who"), OnConcrete.class);
        after("unrelated abstract", Unrelated.class, renameMethod("demand", "who"), OnConcrete.class);
        after("not implemented", Concrete.class, removeMethod("demand"), ByMiranda.class);
    }
}
