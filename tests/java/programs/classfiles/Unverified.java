// Without verification, a class file may break the rules on which running it does not depend.
// @asm
// @options -Xverify:none
package classfiles;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.ClassBuilder.OBJECT;
import static support.ClassBuilder.emit;
import static support.Report.explain;

import jdk.internal.org.objectweb.asm.Label;
import support.ClassBuilder;

public class Unverified {
    static ClassBuilder answering(int version, String name) {
        return new ClassBuilder(version, name).entry("I", code -> emit(code, ICONST_5, IRETURN));
    }

    public static void main(String[] args) {
        explain("field name", () -> answering(V11, "C").field(ACC_PUBLIC, "x;y", "I", null).load().getFields());
        explain("method name", () -> answering(V11, "C").method(0, "a<b>", "()V", code -> emit(code, RETURN)).run());
        explain("no identifier in an old class", () -> answering(V1_4, "my-class").run());
        explain("modifiers", () -> answering(V11, "C").field(ACC_PUBLIC | ACC_PRIVATE, "f", "I", null).run());
        explain("a field twice", () -> answering(V11, "C").field(0, "f", "I", null).field(0, "f", "I", null).run());
        explain("a variable beyond the locals", () -> new ClassBuilder(V11, "C").entry("I", code -> {
            Label start = new Label();
            code.visitLabel(start);
            emit(code, ICONST_5, IRETURN);
            code.visitLocalVariable("lost", "I", null, start, start, 99);
        }).run());
        explain("final methods still hold", () -> new ClassBuilder(V11, ACC_PUBLIC, "C", OBJECT)
            .method(ACC_PUBLIC, "notify", "()V", code -> emit(code, RETURN)).load());
    }
}
