// Well-formed bytes that break the format's rules on names, descriptors, flags and attributes (JVMS 4.8).
// @asm
// @stress
package classfiles;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.ClassBuilder.OBJECT;
import static support.Report.classify;
import static support.Report.show;

import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import support.BytesLoader;
import support.ClassBuilder;

public class MalformedClasses {
    static final Consumer<MethodVisitor> RETURNS = code -> code.visitInsn(RETURN);
    static final int INTERFACE = ACC_INTERFACE | ACC_ABSTRACT;

    static ClassBuilder aClass() { return new ClassBuilder(V11, "C"); }

    static ClassBuilder anInterface(int version) { return new ClassBuilder(version, INTERFACE, "I", OBJECT); }

    static void define(String label, ClassBuilder builder) {
        classify(label, () -> new BytesLoader().define(null, builder.bytes()));
    }

    /** Each VM has its own words, but both say where the fault is. */
    static void showCulprit(String fault, ClassBuilder builder) {
        try {
            new BytesLoader().define(null, builder.bytes());
        } catch (ClassFormatError e) {
            show("names " + fault, e.getMessage().contains(fault), e.getMessage().contains("p/Sick"));
        }
    }

    public static void main(String[] args) {
        showCulprit("weight", new ClassBuilder(V11, "p/Sick").field(0, "weight", "V", null));
        showCulprit("Field \"weight\"", new ClassBuilder(V11, "p/Sick").field(0, "weight", "Q", null));
        showCulprit("Method \"weigh\"", new ClassBuilder(V11, "p/Sick").method(ACC_NATIVE, "weigh", "()Q", null));
        showCulprit("0x408", new ClassBuilder(V11, "p/Sick").method(ACC_ABSTRACT | ACC_STATIC, "m", "()V", null));
        for (int flags : new int[] {ACC_FINAL | ACC_ABSTRACT, ACC_INTERFACE, INTERFACE | ACC_FINAL, ACC_ANNOTATION,
                                    INTERFACE | ACC_ENUM, ACC_MODULE}) {
            define("class flags " + flags, new ClassBuilder(V11, flags, "C", OBJECT));
        }
        for (String name : new String[] {"a.b", "a;b", "a//b", "[I", "odd name-1"}) {
            define("class " + name, new ClassBuilder(V11, name));
        }
        define("extends an array", new ClassBuilder(V11, 0, "C", "[I"));
        define("interface with a superclass", new ClassBuilder(V11, INTERFACE, "I", "java/lang/Number"));
        define("interface twice", new ClassBuilder(V11, 0, "C", OBJECT, "java/lang/Cloneable", "java/lang/Cloneable"));

        for (String name : new String[] {"", "a/b", "a[", "<a>", "1 +"}) {
            define("field '" + name + "'", aClass().field(0, name, "I", null));
            define("method '" + name + "'", aClass().method(0, name, "()V", RETURNS));
        }
        for (String type : new String[] {"", "V", "Q", "II", "L;", "Ljava/lang/Object", "[", "[".repeat(256) + "I"}) {
            define(String.format("field type '%.20s'", type), aClass().field(0, "f", type, null));
        }
        for (String type : new String[] {"()", "(V)V", "()VV", "(" + "J".repeat(128) + ")V"}) {
            define(String.format("method type '%.20s'", type), aClass().method(ACC_NATIVE, "m", type, null));
        }
        define("field twice", aClass().field(0, "f", "I", null).field(ACC_STATIC, "f", "I", null));
        define("field overloaded", aClass().field(0, "f", "I", null).field(0, "f", "J", null));
        define("public private field", aClass().field(ACC_PUBLIC | ACC_PRIVATE, "f", "I", null));
        define("final volatile field", aClass().field(ACC_FINAL | ACC_VOLATILE, "f", "I", null));
        define("instance field of an interface", anInterface(V11).field(ACC_PUBLIC, "f", "I", null));
        define("constant of another type", aClass().field(ACC_STATIC, "f", "I", "text"));

        define("method twice", aClass().constructor().constructor());
        define("method without code", aClass().method(0, "m", "()V", null));
        define("abstract with code", aClass().method(ACC_ABSTRACT, "m", "()V", RETURNS));
        define("native with code", aClass().method(ACC_NATIVE, "m", "()V", RETURNS));
        define("abstract static", aClass().method(ACC_ABSTRACT | ACC_STATIC, "m", "()V", null));
        define("static constructor", aClass().method(ACC_STATIC, "<init>", "()V", RETURNS));
        define("constructor with a result", aClass().method(0, "<init>", "()I", RETURNS));
        define("constructor of an interface", anInterface(V11).constructor());
        define("initialiser that is not static", aClass().method(0, "<clinit>", "()V", RETURNS));
        define("default method before 52", anInterface(V1_7).method(ACC_PUBLIC, "m", "()V", RETURNS));
        define("protected interface method", anInterface(V11).method(ACC_PROTECTED, "m", "()V", RETURNS));
        define("arguments exceed the locals", aClass().method(0, "m", "(JJ)V", 0, 4, RETURNS));
        define("empty protected range", aClass().method(0, "m", "()V", code -> {
            Label start = new Label();
            code.visitTryCatchBlock(start, start, start, null);
            code.visitLabel(start);
            code.visitInsn(RETURN);
        }));
    }
}
