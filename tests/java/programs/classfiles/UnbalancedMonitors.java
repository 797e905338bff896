// Locking that no synchronized block makes.
// @asm
// @stress
package classfiles;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Report.classify;
import static support.Report.show;

import support.ClassBuilder;

public class UnbalancedMonitors {
    /** A and B enter the monitors of two objects, a and b exit them, and ! throws. */
    static void lock(String steps, int access, Object b) throws Exception {
        var method = new ClassBuilder(V11, "Locking").constructor()
            .method(ACC_PUBLIC | access, "lock", "(Ljava/lang/Object;)V", code -> {
                for (char step : steps.toCharArray()) {
                    if (step == '!') {
                        ClassBuilder.emit(code, ICONST_1, ICONST_0, IDIV, POP);
                    } else {
                        code.visitVarInsn(ALOAD, Character.toLowerCase(step) - 'a');
                        code.visitInsn(Character.isUpperCase(step) ? MONITORENTER : MONITOREXIT);
                    }
                }
                code.visitInsn(RETURN);
            }).load().getMethod("lock", Object.class);
        Object a = method.getDeclaringClass().getConstructor().newInstance();
        classify(steps + (access == 0 ? "" : " synchronized"), () -> method.invoke(a, b));
        show("  still held", Thread.holdsLock(a), Thread.holdsLock(b));
    }

    static void lock(String steps, int access) throws Exception {
        lock(steps, access, new Object());
    }

    public static void main(String[] args) throws Exception {
        for (String steps : "ABba ABab AABaba a Aaa Ab A AAa AB!".split(" ")) lock(steps, 0);
        for (String steps : "Aa a B ! aA Bb! B! a!".split(" ")) lock(steps, ACC_SYNCHRONIZED);
        lock("AB".repeat(20) + "a".repeat(20) + "b".repeat(20), 0);
        Object held = new Object();
        synchronized (held) {
            lock("b", 0, held);
        }
    }
}
