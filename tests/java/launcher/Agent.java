package launcher;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.List;

/** An agent that rewrites text in classes as they load, and the program that it is tried on. */
public class Agent {
    private static Instrumentation instrumentation;

    static class Subject {
        static String word() {
            return "cold";
        }
    }

    static class Broken {}

    static class Emptied {
        static String word() {
            return "lost";
        }
    }

    /** An empty answer leaves the class as it was, for the transformers that follow too. */
    static class Emptier implements ClassFileTransformer {
        @Override
        public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
                byte[] bytes) {
            return "launcher/Agent$Emptied".equals(name) ? new byte[0] : null;
        }
    }

    /** Answers for every class of the library, including those that are loaded because one was changed. */
    static class Copier implements ClassFileTransformer {
        @Override
        public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
                byte[] bytes) {
            return loader == null ? bytes : null;
        }
    }

    /** Replaces a text with one of the same length. */
    record Replacer(String className, String from, String to) implements ClassFileTransformer {
        @Override
        public byte[] transform(Module module, ClassLoader loader, String name, Class<?> redefined,
                ProtectionDomain domain, byte[] bytes) {
            if (!className.equals(name)) return null;
            System.out.println(name + " in " + module.getName() + " becomes " + to);
            return new String(bytes, StandardCharsets.ISO_8859_1).replace(from, to).getBytes(StandardCharsets.ISO_8859_1);
        }
    }

    public static void premain(String options, Instrumentation given) {
        System.out.println("premain: " + options + " on " + Thread.currentThread().getName());
        instrumentation = given;
        given.addTransformer(new Replacer("launcher/Agent$Subject", "cord", "word"), true);
        given.addTransformer(new Replacer("launcher/Agent$Subject", "cold", "cord"));
        given.addTransformer(new Replacer("launcher/Agent$Broken", "\u00ca\u00fe", "XX"));
        given.addTransformer(new Replacer("java/util/zip/Adler32", "Adler32.java", "Changed.java"));
        given.addTransformer(new Emptier());
        given.addTransformer(new Copier());
        given.addTransformer(new Replacer("launcher/Agent$Emptied", "lost", "kept"), true);
    }

    public static void agentmain(String options, Instrumentation given) {
        premain(options, given);
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) instrumentation.retransformClasses(Agent.class);

        System.out.println(Subject.word());
        System.out.println(Emptied.word());
        try {
            new Broken();
        } catch (ClassFormatError refused) {
            System.out.println("Broken is refused");
        }
        try {
            new java.util.zip.Adler32().update(new byte[0], 0, 1);
        } catch (ArrayIndexOutOfBoundsException thrown) {
            System.out.println(thrown.getStackTrace()[0].getFileName());
        }
        System.out.println(Object.class.getModule().canRead(Agent.class.getModule()));

        List<Class<?>> known = List.of(Subject.class, String[].class, int.class);
        List<?> loaded = Arrays.asList(instrumentation.getAllLoadedClasses());
        List<?> initiated = Arrays.asList(instrumentation.getInitiatedClasses(null));
        for (Class<?> each : known) System.out.println(loaded.contains(each) + " " + initiated.contains(each));
        System.out.println(instrumentation.getObjectSize(new long[101]) - instrumentation.getObjectSize(new long[1]));
    }
}
