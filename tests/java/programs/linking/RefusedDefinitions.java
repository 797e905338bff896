// A loader that lives on may be refused the same class any number of times without filling metaspace.
// @asm
// @options -XX:MaxMetaspaceSize=24m
package linking;

import static support.Report.classify;
import static support.Report.show;

import java.util.Set;
import java.util.TreeSet;
import jdk.internal.org.objectweb.asm.Opcodes;
import support.BytesLoader;
import support.ClassBuilder;

public class RefusedDefinitions implements Opcodes {
    public static class Shared {}

    public static class Library {
        public static void take(Shared shared) {}
    }

    public static class User {
        public static void run() { Library.take(null); }
    }

    static void retry(String label, BytesLoader loader, ClassBuilder builder) {
        byte[] bytes = builder.field(ACC_STATIC, "x".repeat(60_000), "I", null).bytes();
        Set<String> errors = new TreeSet<>();
        for (int round = 0; round < 500; round++) {
            try {
                loader.define(null, bytes);
            } catch (LinkageError refusal) {
                errors.add(refusal.getClass().getName());
            }
        }
        show(label, errors);
    }

    public static void main(String[] args) throws Throwable {
        BytesLoader loader = new BytesLoader().withCopiesOf(User.class);
        retry("final superclass", loader, new ClassBuilder(61, ACC_PUBLIC, "A", "java/lang/String"));
        retry("hidden superclass", loader, new ClassBuilder(61, ACC_PUBLIC, "B", "java/lang/AbstractStringBuilder"));
        retry("final method", loader, new ClassBuilder(61, "C").method(ACC_PUBLIC | ACC_NATIVE, "notify", "()V", null));
        classify("overlong name", () -> loader.define("x".repeat(65_536), new byte[4]));
        new Shared();
        loader.run(User.class.getName());
        retry("constraint", loader, new ClassBuilder(61, "linking/RefusedDefinitions$Shared"));
    }
}
