// Each type's load and store in each short form and the first long one. A store leaves the other slots alone.
// @asm
// @stress
package classfiles;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Report.classify;

import jdk.internal.org.objectweb.asm.Type;
import support.ClassBuilder;

public class LocalSlots {
    static void roundTrips(String descriptor, Object value) {
        Type type = Type.getType(descriptor);
        for (int i = 0; i <= 4; i++) {
            int slot = i;
            classify(descriptor + " in " + slot, () -> new ClassBuilder(V11, "Slots").entry(descriptor, code -> {
                code.visitLdcInsn(value);
                code.visitVarInsn(type.getOpcode(ISTORE), slot);
                for (int other = 0; other < 7; other++) {
                    if (other >= slot && other < slot + type.getSize()) continue;
                    code.visitInsn(ICONST_M1);
                    code.visitVarInsn(ISTORE, other);
                }
                code.visitVarInsn(type.getOpcode(ILOAD), slot);
                code.visitInsn(type.getOpcode(IRETURN));
            }).run());
        }
    }

    public static void main(String[] args) {
        roundTrips("I", 100_000);
        roundTrips("J", 0x1234_5678_9abc_def0L);
        roundTrips("F", 0.1f);
        roundTrips("D", 0.1);
        roundTrips("Ljava/lang/String;", "text");
    }
}
