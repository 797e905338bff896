package support;

import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

/** Writes class files that javac cannot. Nothing is computed or checked: the bytes say what the caller says. */
public final class ClassBuilder implements Opcodes {
    public static final String OBJECT = "java/lang/Object";
    public final ClassWriter writer = new ClassWriter(0);
    private final String name;
    private final String parent;

    public ClassBuilder(int version, String name) {
        this(version, ACC_PUBLIC | ACC_SUPER, name, OBJECT);
    }

    public ClassBuilder(int version, int access, String name, String parent, String... interfaces) {
        this.name = name;
        this.parent = parent;
        writer.visit(version, access, name, null, parent, interfaces);
    }

    public static void emit(MethodVisitor code, int... opcodes) {
        for (int opcode : opcodes) code.visitInsn(opcode);
    }

    public ClassBuilder field(int access, String fieldName, String descriptor, Object constant) {
        writer.visitField(access, fieldName, descriptor, null, constant);
        return this;
    }

    public ClassBuilder method(int access, String methodName, String descriptor, Consumer<MethodVisitor> body) {
        return method(access, methodName, descriptor, 12, 12, body);
    }

    /** A null body leaves out the Code attribute. */
    public ClassBuilder method(
            int access, String methodName, String descriptor, int stack, int locals, Consumer<MethodVisitor> body) {
        MethodVisitor code = writer.visitMethod(access, methodName, descriptor, null, null);
        if (body != null) {
            body.accept(code);
            code.visitMaxs(stack, locals);
        }
        return this;
    }

    public ClassBuilder constructor() {
        return method(ACC_PUBLIC, "<init>", "()V", code -> {
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
            code.visitInsn(RETURN);
        });
    }

    /** Adds the method that {@code run()} calls. */
    public ClassBuilder entry(String result, Consumer<MethodVisitor> body) {
        return method(ACC_PUBLIC | ACC_STATIC, "run", "()" + result, body);
    }

    public byte[] bytes() {
        return writer.toByteArray();
    }

    public BytesLoader into(BytesLoader loader) {
        return loader.with(name.replace('/', '.'), bytes());
    }

    public Class<?> load() throws ClassNotFoundException {
        return Class.forName(name.replace('/', '.'), true, into(new BytesLoader()));
    }

    public Object run() throws Throwable {
        return into(new BytesLoader()).run(name.replace('/', '.'));
    }
}
