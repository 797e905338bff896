// Constants and call sites made by bootstrap methods: resolved once, with their failures remembered.
// @asm
// @stress
package classfiles;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Report.classify;
import static support.Report.show;

import java.lang.invoke.*;
import java.util.Arrays;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.*;
import support.BytesLoader;
import support.ClassBuilder;

public class DynamicConstants {
    static final Handle BOOTSTRAP = new Handle(H_INVOKESTATIC, "classfiles/DynamicConstants", "bootstrap",
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Object;[Ljava/lang/Object;)"
            + "Ljava/lang/Object;", false);

    public static Object bootstrap(MethodHandles.Lookup caller, String name, Object type, Object... arguments) {
        show("  bootstrap", caller.lookupClass(), name, type, arguments);
        return switch (name) {
            case "first" -> arguments[0];
            case "list" -> Arrays.asList(arguments);
            case "site" -> new ConstantCallSite(MethodHandles.constant(int.class, arguments[0]));
            case "exception" -> throw new IllegalStateException();
            case "error" -> throw new NoSuchFieldError();
            default -> null;
        };
    }

    static void twice(String label, String result, Consumer<MethodVisitor> load) {
        int returns = Type.getType(result).getOpcode(IRETURN);
        BytesLoader loader = new ClassBuilder(V11, "User").entry(result, load.andThen(code -> code.visitInsn(returns)))
            .into(new BytesLoader());
        classify(label, () -> loader.run("User"));
        try {
            show("  again", loader.run("User"));
        } catch (Throwable thrown) {
            show("  again", thrown.getClass());
        }
    }

    static ConstantDynamic dynamic(String name, String type, Object... arguments) {
        return new ConstantDynamic(name, type, BOOTSTRAP, arguments);
    }

    static void constant(String name, String type, Object... arguments) {
        twice(name + " as " + type, type, code -> code.visitLdcInsn(dynamic(name, type, arguments)));
    }

    static void site(String name, String result, Object... arguments) {
        twice("call site " + name, result,
            code -> code.visitInvokeDynamicInsn(name, "()" + result, BOOTSTRAP, arguments));
    }

    public static void main(String[] args) {
        String object = "Ljava/lang/Object;";
        constant("first", "I", 1);
        constant("first", "J", 1L << 40);
        constant("first", "F", 1.5f);
        constant("first", "D", -2.5);
        constant("first", "J", 7);
        constant("first", "Z", dynamic("first", "Ljava/lang/Integer;", 1));
        constant("first", "Ljava/lang/String;", 7);
        constant("null", object);
        constant("null", "I");
        constant("exception", object);
        constant("error", object);
        Handle length = new Handle(H_INVOKEVIRTUAL, "java/lang/String", "length", "()I", false);
        constant("list", "Ljava/util/List;", "text", Type.getType("[I"), Type.getMethodType("(J)V"), length,
            dynamic("first", "D", 0.5), dynamic("null", object));
        constant("list", object, Type.getObjectType("no/Such"));

        site("site", "I", 9);
        site("site", "J", 9);
        site("null", "I");
        site("exception", "I");
        twice("each instruction is its own site", "I", code -> {
            for (int i = 0; i < 2; i++) code.visitInvokeDynamicInsn("site", "()I", BOOTSTRAP, 4);
            code.visitInsn(IADD);
        });
        Handle[] handles = {
            new Handle(H_GETSTATIC, "java/lang/Integer", "MAX_VALUE", "I", false),
            new Handle(H_NEWINVOKESPECIAL, "java/lang/String", "<init>", "([C)V", false),
            new Handle(H_INVOKEINTERFACE, "java/util/List", "size", "()I", true),
            new Handle(H_INVOKESTATIC, "java/lang/String", "missing", "()I", false),
            new Handle(H_INVOKESTATIC, "java/lang/String", "length", "()I", false),
            new Handle(H_GETFIELD, "java/lang/String", "value", "[B", false),
            new Handle(H_GETFIELD, "java/lang/String", "missing", "I", false),
            new Handle(H_GETSTATIC, "java/io/StreamTokenizer", "ttype", "I", false),
            new Handle(H_INVOKEVIRTUAL, "java/lang/String", "isLatin1", "()Z", false),
            new Handle(H_INVOKEVIRTUAL, "java/lang/String", "missing", "(Lno/Such;)V", false),
            new Handle(H_INVOKEVIRTUAL, "java/lang/Math", "abs", "(I)I", false),
            new Handle(H_NEWINVOKESPECIAL, "java/lang/Math", "<init>", "()V", false),
        };
        for (Handle handle : handles) twice("ldc " + handle, object, code -> code.visitLdcInsn(handle));
    }
}
