// A package-private override has a vtable slot of its own, which says nothing of what the overridden slot holds.
// @asm
// @options -Xbatch
package compiler;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Report.show;

import support.BytesLoader;
import support.ClassBuilder;

public class GuardedSlot {
    public static class Base {
        public int who() { return 0; }
    }

    /** The loop keeps it from being inlined into a lower tier's code. */
    static int ask(Base... asked) {
        int sum = 0;
        for (Base each : asked) sum += each.who();
        return sum;
    }

    static ClassBuilder type(String name, String parent) {
        return new ClassBuilder(V11, ACC_PUBLIC | ACC_SUPER, name, parent).constructor();
    }

    static ClassBuilder answering(int answer, int access, ClassBuilder type) {
        return type.method(access, "who", "()I", code -> {
            code.visitLdcInsn(answer);
            code.visitInsn(IRETURN);
        });
    }

    static Base make(ClassLoader loader, String name) throws Exception {
        return (Base) loader.loadClass(name).getConstructor().newInstance();
    }

    public static void main(String[] args) throws Exception {
        BytesLoader loader = new BytesLoader(GuardedSlot.class.getClassLoader());
        answering(1, 0, type("p/Narrowed", "compiler/GuardedSlot$Base")).into(loader);
        type("p/Heir", "p/Narrowed").into(loader);
        answering(2, ACC_PUBLIC, type("q/Outsider", "p/Narrowed")).into(loader);
        Base[] usual = {make(loader, "p.Narrowed"), make(loader, "p.Heir")};
        Base outsider = make(loader, "q.Outsider");
        int sum = 0;
        for (int i = 0; i < 10_000; i++) sum += ask(usual);
        show("answers", sum, ask(outsider), ask(new Base()));
    }
}
