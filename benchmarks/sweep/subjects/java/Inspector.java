package vmkit.sweep;

import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Prints a class and then its methods, for class_path.py, or nothing if there is no such class. It runs none of them. */
public final class Inspector {
    private static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

    public static void main(String[] arguments) {
        Class<?> found = find(arguments[0]);
        if (found == null || found.getCanonicalName() == null) return;
        print(List.of(found.getCanonicalName(), found.getPackageName(), access(found)));
        for (Class<?> type = found; type != null && type != Object.class; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.isSynthetic()) print(describe(method));
            }
        }
    }

    /** A nested class may follow a dot, as in source. */
    private static Class<?> find(String name) {
        try {
            return Class.forName(name, false, Inspector.class.getClassLoader());
        } catch (ClassNotFoundException missing) {
            int dot = name.lastIndexOf('.');
            return dot < 0 ? null : find(name.substring(0, dot) + '$' + name.substring(dot + 1));
        }
    }

    private static String access(Class<?> type) {
        String outer = type.getEnclosingClass() == null ? "public" : access(type.getEnclosingClass());
        if (Modifier.isPrivate(type.getModifiers()) || outer.equals("private")) return "private";
        return Modifier.isPublic(type.getModifiers()) ? outer : "package";
    }

    private static List<String> describe(Method method) {
        List<String> fields = new ArrayList<>();
        fields.add(method.getName());
        fields.add(Modifier.toString(method.getModifiers()));
        fields.add(method.getReturnType().getTypeName());
        for (Class<?> parameter : method.getParameterTypes()) fields.add(parameter.getTypeName());
        return fields;
    }

    private static void print(List<String> fields) { OUT.println("found\t" + String.join("\t", fields)); }
}
