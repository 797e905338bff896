// What invokespecial selects and refuses (JVMS 6.5), and which loader constraints follow from selecting a method.
// @asm
// @stress
package linking;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.ClassBuilder.OBJECT;
import static support.Report.explain;
import static support.Report.show;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import support.BytesLoader;
import support.ClassBuilder;

public class SpecialCalls {
    static final String WHO = "()Ljava/lang/Object;";
    static final String TAKES_TOKEN = "(LToken;)Ljava/lang/Object;";

    static ClassBuilder type(String name, String parent, String... interfaces) {
        return new ClassBuilder(V11, ACC_PUBLIC | ACC_SUPER, name, parent, interfaces).constructor();
    }

    static ClassBuilder face(String name, String... extended) {
        return new ClassBuilder(V11, ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT, name, OBJECT, extended);
    }

    static Consumer<MethodVisitor> answer(String text) {
        return code -> {
            code.visitLdcInsn(text);
            code.visitInsn(ARETURN);
        };
    }

    static BytesLoader loaderOf(ClassLoader parent, ClassBuilder... classes) {
        BytesLoader loader = new BytesLoader(parent);
        for (ClassBuilder each : classes) each.into(loader);
        return loader;
    }

    /** A class below Middle, whose {@code run} calls Top's {@code who} on a new instance. */
    static ClassBuilder caller(String descriptor) {
        return type("Low", "Middle").entry("Ljava/lang/Object;", code -> {
            code.visitTypeInsn(NEW, "Low");
            code.visitInsn(DUP);
            code.visitMethodInsn(INVOKESPECIAL, "Low", "<init>", "()V", false);
            if (descriptor.equals(TAKES_TOKEN)) code.visitInsn(ACONST_NULL);
            code.visitMethodInsn(INVOKESPECIAL, "Top", "who", descriptor, false);
            code.visitInsn(ARETURN);
        });
    }

    static void superCalls() {
        for (int top : new int[] {ACC_PUBLIC, ACC_PUBLIC | ACC_STATIC}) {
            for (int middle : new int[] {ACC_PUBLIC, ACC_PRIVATE, ACC_PUBLIC | ACC_STATIC, ACC_PUBLIC | ACC_ABSTRACT}) {
                explain("top " + top + ", middle " + middle, () -> loaderOf(null,
                    type("Top", OBJECT).method(top, "who", WHO, answer("top")),
                    type("Middle", "Top").method(middle, "who", WHO, (middle & ACC_ABSTRACT) != 0 ? null : answer("middle")),
                    caller(WHO)).run("Low"));
            }
        }
        explain("a default behind a static method", () -> loaderOf(null,
            face("Face").method(ACC_PUBLIC, "who", WHO, answer("default")), type("Top", OBJECT, "Face"),
            type("Middle", "Top").method(ACC_PUBLIC | ACC_STATIC, "who", WHO, answer("static")), caller(WHO)).run("Low"));
        explain("a constructor is not inherited", () -> new ClassBuilder(V11, "Bare").entry("V", code -> {
            code.visitTypeInsn(NEW, "Bare");
            code.visitMethodInsn(INVOKESPECIAL, "Bare", "<init>", "()V", false);
            code.visitInsn(RETURN);
        }).run());
    }

    static Object outcome(Method call, Object receiver) throws Exception {
        try {
            return call.invoke(null, receiver);
        } catch (InvocationTargetException wrapper) {
            return wrapper.getCause().getClass().getName();
        }
    }

    /** The verifier takes any object for an interface, so these calls check their receivers, hot or cold. */
    static void callsWithinInterfaces() throws Exception {
        String[][] targets = {
            {"Face", "own", WHO}, {"Face", "who", WHO}, {"Base", "who", WHO}, {OBJECT, "getClass", "()Ljava/lang/Class;"}};
        for (String[] target : targets) {
            BytesLoader loader = loaderOf(null,
                face("Base").method(ACC_PUBLIC, "who", WHO, answer("base")),
                face("Face", "Base").method(ACC_PRIVATE, "own", WHO, answer("own"))
                    .method(ACC_PUBLIC, "who", WHO, answer("face"))
                    .method(ACC_PUBLIC | ACC_STATIC, "call", "(Ljava/lang/Object;)Ljava/lang/Object;", code -> {
                        code.visitVarInsn(ALOAD, 0);
                        code.visitMethodInsn(INVOKESPECIAL, target[0], target[1], target[2], !target[0].equals(OBJECT));
                        code.visitInsn(ARETURN);
                    }),
                type("Member", OBJECT, "Face").method(ACC_PUBLIC, "who", WHO, answer("member")),
                type("Cousin", OBJECT, "Base"));
            Method call = loader.loadClass("Face").getMethod("call", Object.class);
            Object member = loader.loadClass("Member").getConstructor().newInstance();
            Object cousin = loader.loadClass("Cousin").getConstructor().newInstance();
            for (int warmUp : new int[] {0, 500}) {
                for (int i = 0; i < warmUp; i++) call.invoke(null, member);
                show(target[0] + "." + target[1], outcome(call, "stranger"), outcome(call, member),
                    outcome(call, cousin), outcome(call, null));
            }
        }
        explain("an interface has no access to Object's protected methods", () -> face("Face").entry("V", code -> {
            code.visitInsn(ACONST_NULL);
            code.visitMethodInsn(INVOKEVIRTUAL, OBJECT, "finalize", "()V", false);
            code.visitInsn(RETURN);
        }).run());
    }

    /** A loader and its parent, each of which has loaded a Token of its own. */
    static BytesLoader disagreeing(ClassBuilder[] above, ClassBuilder... below) throws ClassNotFoundException {
        BytesLoader parent = type("Token", OBJECT).into(loaderOf(null, above));
        BytesLoader child = type("Token", OBJECT).into(loaderOf(parent, below));
        Class.forName("Token", false, parent);
        Class.forName("Token", false, child);
        return child;
    }

    static void constraints() {
        ClassBuilder[] left = {face("Left").method(ACC_PUBLIC, "who", TAKES_TOKEN, answer("left"))};
        ClassBuilder right = face("Right").method(ACC_PUBLIC, "who", TAKES_TOKEN, answer("right"));
        explain("defaults in conflict",
            () -> Class.forName("C", true, disagreeing(left, right, type("C", OBJECT, "Right", "Left"))));
        for (int access : new int[] {0, ACC_PROTECTED, ACC_PUBLIC, ACC_PUBLIC | ACC_ABSTRACT}) {
            ClassBuilder heir = type("C", OBJECT, "Left")
                .method(access, "who", TAKES_TOKEN, (access & ACC_ABSTRACT) != 0 ? null : answer("C"));
            explain("implemented with access " + access, () -> Class.forName("C", true, disagreeing(left, heir)));
        }
    }

    public static void main(String[] args) throws Exception {
        superCalls();
        callsWithinInterfaces();
        constraints();
    }
}
