package support;

import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import jdk.internal.org.objectweb.asm.tree.FieldNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;

/** Changes a compiled class, as if it had been edited and compiled again without its clients. */
public final class Edit implements Opcodes {
    private static final int VISIBILITY = ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE;

    public static byte[] edited(Class<?> type, Consumer<ClassNode> change) {
        ClassNode node = new ClassNode();
        new ClassReader(BytesLoader.bytesOf(type)).accept(node, 0);
        change.accept(node);
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        return writer.toByteArray();
    }

    /** A loader with {@code type} changed and copies of the classes nested beside it, none of them nestmates. */
    public static BytesLoader afterChanging(Class<?> type, Consumer<ClassNode> change) {
        Consumer<ClassNode> leaveNest = node -> node.nestHostClass = null;
        BytesLoader loader = new BytesLoader();
        for (Class<?> member : type.getNestHost().getDeclaredClasses()) {
            loader.with(member.getName(), edited(member, member == type ? leaveNest.andThen(change) : leaveNest));
        }
        return loader;
    }

    public static MethodNode method(ClassNode node, String name) {
        return node.methods.stream().filter(method -> method.name.equals(name)).findFirst().orElseThrow();
    }

    public static FieldNode field(ClassNode node, String name) {
        return node.fields.stream().filter(field -> field.name.equals(name)).findFirst().orElseThrow();
    }

    public static Consumer<ClassNode> removeMethod(String name) {
        return node -> node.methods.remove(method(node, name));
    }

    public static Consumer<ClassNode> renameMethod(String from, String to) {
        return node -> method(node, from).name = to;
    }

    public static Consumer<ClassNode> methodVisibility(String name, int visibility) {
        return node -> method(node, name).access = method(node, name).access & ~VISIBILITY | visibility;
    }
}
