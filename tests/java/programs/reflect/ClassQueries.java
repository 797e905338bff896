// What a Class says about itself, for each kind of class.
// @stress
package reflect;

import static support.Report.attempt;
import static support.Report.show;

import java.lang.reflect.AnnotatedElement;
import java.util.*;

public class ClassQueries {
    enum Planet { MARS { @Override public String toString() { return "red"; } }, VENUS }

    protected abstract static class Generic<K extends Comparable<K>, V> extends AbstractMap<K, List<V>>
            implements Cloneable, RandomAccess {
        private transient volatile Map<? super K, V[]> table;
        public static final int LIMIT = 3;

        protected Generic(K first, int... more) throws java.io.IOException, InterruptedException {}

        synchronized <T extends V> T pick(List<? extends T> from) { return null; }

        private static native void bound();
    }

    private class Inner {}

    final Object inInitialiser = new Object() {};

    static List<String> sorted(AnnotatedElement[] members) {
        return Arrays.stream(members).map(Object::toString).sorted().toList();
    }

    public static void main(String[] args) throws Exception {
        class Local {}
        Class<?>[] types = {
            int.class, void.class, Object.class, Runnable.class, Override.class, long[][].class, Inner[].class,
            Planet.class, Planet.MARS.getClass(), Generic.class, Inner.class, Local.class,
            new ClassQueries().inInitialiser.getClass(),
        };
        for (Class<?> type : types) {
            show(type.getName(), type.getSimpleName(), type.getCanonicalName(), type.descriptorString(),
                type.getModifiers(), type.getSuperclass(), type.getInterfaces(), type.getComponentType());
            show("  kind", type.isPrimitive(), type.isArray(), type.isInterface(), type.isEnum(), type.isAnnotation(),
                type.isMemberClass(), type.isLocalClass(), type.isAnonymousClass(), type.getSigners());
            show("  place", type.getDeclaringClass(), type.getEnclosingClass(), type.getEnclosingMethod(),
                type.getPackageName(), type.getDeclaredFields().length, type.getDeclaredMethods().length);
        }
        show("nested", sorted(ClassQueries.class.getDeclaredClasses()));
        show("fields, in the file's order", (Object) Generic.class.getDeclaredFields());
        show("methods", sorted(Generic.class.getDeclaredMethods()), sorted(Generic.class.getDeclaredConstructors()));
        show("inherited by an array", sorted(int[].class.getMethods()));
        show("generics", Generic.class.toGenericString(), Generic.class.getGenericSuperclass(),
            Generic.class.getDeclaredField("table").getGenericType(),
            Generic.class.getDeclaredMethod("pick", List.class).toGenericString());
        show("parameters", (Object) Generic.class.getDeclaredConstructors()[0].getParameters());
        show("constants", Planet.class.getEnumConstants(), Planet.valueOf("VENUS"));
        attempt("missing", () -> Generic.class.getDeclaredMethod("pick", int.class));
        attempt("initialiser is no method", () -> Planet.class.getDeclaredMethod("<clinit>"));
    }
}
