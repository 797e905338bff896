// Linkage errors after a class has changed and its clients have not (JLS 13). Each is raised at the use, every time.
// @asm
// @stress
package linking;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Edit.*;
import static support.Report.attempt;
import static support.Report.explain;

import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import support.BytesLoader;

public class ChangedClasses {
    interface Service { int serve(); }

    static class Library implements Service {
        static int shared;
        int own;

        static int function() { return 1; }

        int method() { return 2; }

        public int serve() { return 3; }
    }

    static class Extension extends Library { int method() { return super.method() + 10; } }
    static class Empty {}

    static class Client {
        static Object use(int site) {
            return switch (site) {
                case 0 -> Library.shared;
                case 1 -> Library.shared = 4;
                case 2 -> new Library().own;
                case 3 -> new Library().own = 5;
                case 4 -> Library.function();
                case 5 -> new Library().method();
                case 6 -> ((Service) new Library()).serve();
                default -> "untouched";
            };
        }

        public static Object run() {
            StringBuilder outcomes = new StringBuilder();
            for (int site = 0; site < 16; site++) {
                try {
                    outcomes.append(use(site % 8));
                } catch (LinkageError e) {
                    outcomes.append(e.getClass().getSimpleName());
                }
                outcomes.append(site == 7 ? "\n    again: " : " ");
            }
            return outcomes.toString().trim();
        }
    }

    static class Subclasser { public static Object run() { return new Extension().method(); } }
    static class Caller { public static Object run() { return Library.function(); } }
    static class Maker { public static Object run() { return new Empty() != null; } }

    static void after(String label, Class<?> changed, Consumer<ClassNode> change, Class<?> client) {
        explain(label, () -> afterChanging(changed, change).run(client.getName()));
    }

    static void library(String label, Consumer<ClassNode> change) {
        after(label, Library.class, change, Client.class);
    }

    public static void main(String[] args) {
        library("unchanged", node -> {});
        library("fields removed", node -> node.fields.clear());
        library("field retyped", node -> field(node, "own").desc = "J");
        library("fields private", node -> node.fields.forEach(field -> field.access |= ACC_PRIVATE));
        library("fields final", node -> node.fields.forEach(field -> field.access |= ACC_FINAL));
        library("fields swap static", node -> node.fields.forEach(field -> field.access ^= ACC_STATIC));
        library("methods removed", removeMethod("function").andThen(removeMethod("method")));
        library("method made static", node -> method(node, "method").access |= ACC_STATIC);
        library("function made virtual", node -> {
            method(node, "function").access &= ~ACC_STATIC;
            method(node, "function").maxLocals = 1;
        });
        library("method private", methodVisibility("method", ACC_PRIVATE));
        library("constructor private", methodVisibility("<init>", ACC_PRIVATE));
        library("constructor removed", removeMethod("<init>"));
        library("made abstract", node -> node.access |= ACC_ABSTRACT);
        library("interface dropped", node -> node.interfaces.clear());
        library("implementation removed", removeMethod("serve"));
        library("implementation not public", methodVisibility("serve", 0));
        library("superclass missing", node -> node.superName = "no/Such");
        library("superclass is an interface", node -> node.superName = "java/lang/Runnable");
        library("interface is a class", node -> node.interfaces.add("java/lang/Thread"));
        library("renamed inside", node -> node.name = "linking/Other");
        after("superclass final", Library.class, node -> node.access |= ACC_FINAL, Subclasser.class);
        after("overridden final", Library.class, node -> method(node, "method").access |= ACC_FINAL, Subclasser.class);
        after("super method removed", Library.class, removeMethod("method"), Subclasser.class);
        after("class became interface", Empty.class, node -> {
            node.access = ACC_INTERFACE | ACC_ABSTRACT;
            node.methods.clear();
        }, Maker.class);

        BytesLoader lacking = afterChanging(Library.class, removeMethod("function"));
        attempt("the message names the method", () -> lacking.run(Caller.class.getName()));
    }
}
