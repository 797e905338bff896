package vmkit.expression;

import java.lang.invoke.MethodHandles;
import java.util.Map;

/** What generated classes need in order to start, and to leave an evaluation to the interpreter. */
public final class Linkage {
    private Linkage() {}

    /** Implemented in C++, once for each expression. */
    public interface Interpreter {
        /**
         * Finishes an evaluation. {@code exit} lists numbers: the code's generation, the index in {@code values} of
         * the one that failed a guard or else -1, and then the node of each value.
         */
        Object resume(Object root, Object variables, String exit, Object[] values);
    }

    private static final ThreadLocal<Object[]> CONSTANTS = new ThreadLocal<>();

    /** Initialises a generated class, which fills its static final fields from {@link #constant}. */
    public static void initialize(Class<?> generated, Object[] constants) throws ClassNotFoundException {
        CONSTANTS.set(constants);
        try {
            Class.forName(generated.getName(), true, generated.getClassLoader());
        } finally {
            CONSTANTS.remove();
        }
    }

    public static Object constant(int index) {
        return CONSTANTS.get()[index];
    }

    public static Object variable(Object variables, String name) {
        return variables == null ? null : ((Map<?, ?>) variables).get(name);
    }

    /** Whether code in a child of this class's loader may name {@code type}, and gets that very class if it does. */
    public static boolean canName(Class<?> type) {
        if (type.isArray()) return canName(type.getComponentType());
        if (type.isPrimitive()) return true;
        try {
            MethodHandles.publicLookup().accessClass(type);
            return !type.isHidden() && load(type.getName()) == type;
        } catch (IllegalAccessException inaccessible) {
            return false;
        }
    }

    /** The class that {@code T(name)} and {@code new name(...)} mean. */
    public static Class<?> findType(String name) {
        if (name.endsWith("[]")) return findType(name.substring(0, name.length() - 2)).arrayType();
        for (Class<?> primitive : new Class<?>[] {
            boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class
        }) {
            if (primitive.getName().equals(name)) return primitive;
        }
        int dot = name.lastIndexOf('.');
        String nested = dot < 0 ? name : name.substring(0, dot) + '$' + name.substring(dot + 1);
        for (String candidate : new String[] {name, nested, "java.lang." + name, "java.lang." + nested}) {
            Class<?> found = load(candidate);
            if (found != null) return found;
        }
        throw EvaluationException.invalid("there is no type " + name);
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, Linkage.class.getClassLoader());
        } catch (ClassNotFoundException missing) {
            return null;
        }
    }
}
