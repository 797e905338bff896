package vmkit.expression;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;

/** Indexers, inline lists, and the two ends of a selection or projection. */
public final class Elements {
    private Elements() {}

    public static String inString(String text, int index) {
        return String.valueOf(text.charAt(index));
    }

    public static Object inArray(Object array, int index) {
        int length = Array.getLength(array);
        if (index >= 0 && index < length) return Array.get(array, index);
        throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }

    public static Object inCollection(Collection<?> elements, int index) {
        int left = index;
        for (Object element : elements) {
            if (left-- == 0) return element;
        }
        throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + elements.size());
    }

    public static ArrayList<Object> list(Object[] elements) {
        return new ArrayList<>(Arrays.asList(elements));
    }

    public static List<Object> constantList(Object[] elements) {
        return Collections.unmodifiableList(list(elements));
    }

    static Iterable<?> of(Object source, String purpose) {
        if (source instanceof Map<?, ?> map) return map.entrySet();
        if (source instanceof Iterable<?> elements) return elements;
        if (source == null || !source.getClass().isArray()) {
            throw EvaluationException.invalid("cannot " + purpose + " " + EvaluationException.typeOf(source));
        }
        return new AbstractList<Object>() {
            @Override
            public Object get(int index) {
                return Array.get(source, index);
            }

            @Override
            public int size() {
                return Array.getLength(source);
            }
        };
    }

    public static Iterator<?> iterate(Object source) {
        return of(source, "select from or project").iterator();
    }

    /** What keeping a value counts towards an evaluation's work. Stops counting past {@code limit}. */
    public static long weight(Object value, long limit) {
        if (value instanceof String text) return text.length() / 16;
        if (value instanceof Object[] array) return weightOfAll(Arrays.asList(array), limit);
        if (value instanceof List<?> list && isPlain(list)) return weightOfAll(list, limit);
        return value != null && value.getClass().isArray() ? Array.getLength(value) : 0;
    }

    /** One that an expression could have made. Reading a list of the host's own may be slow, or have effects. */
    private static boolean isPlain(List<?> list) {
        return list instanceof RandomAccess && list.getClass().getClassLoader() == null;
    }

    private static long weightOfAll(List<?> elements, long limit) {
        long weight = 0;
        for (int i = 0; i < elements.size() && weight <= limit; i++) {
            weight += 1 + weight(elements.get(i), limit - weight);
        }
        return weight;
    }

    /** A map's entry as a map of its own; any other element as it is. */
    public static Object single(Object source, Object element) {
        return source instanceof Map ? selection(source, new Object[] {element}) : element;
    }

    /** A map gives a map, an array an array of references, and anything else a list. */
    public static Object selection(Object source, Object[] kept) {
        if (source instanceof Map) {
            Map<Object, Object> map = new HashMap<>();
            for (Object entry : kept) map.put(((Map.Entry<?, ?>) entry).getKey(), ((Map.Entry<?, ?>) entry).getValue());
            return map;
        }
        Class<?> component = source.getClass().getComponentType();
        if (component == null) return list(kept);
        return array(kept, MethodType.methodType(component).wrap().returnType());
    }

    /** An array gives an array of the type that the results share, and anything else a list. */
    public static Object projection(Object source, Object[] results) {
        if (!source.getClass().isArray()) return list(results);
        Class<?> shared = null;
        for (Object result : results) {
            if (result != null) shared = shared == null ? result.getClass() : sharedType(shared, result.getClass());
        }
        return array(results, shared == null ? Object.class : shared);
    }

    private static Object[] array(Object[] elements, Class<?> component) {
        return Arrays.asList(elements).toArray((Object[]) Array.newInstance(component, elements.length));
    }

    /** A superclass other than Object if there is one, or else the first interface. */
    private static Class<?> sharedType(Class<?> earlier, Class<?> next) {
        if (earlier.isAssignableFrom(next)) return earlier;
        List<Class<?>> candidates = new ArrayList<>();
        for (Class<?> type = next; type != Object.class; type = type.getSuperclass()) candidates.add(type);
        for (Class<?> type = next; type != null; type = type.getSuperclass()) {
            Collections.addAll(candidates, type.getInterfaces());
        }
        return candidates.stream().filter(type -> type.isAssignableFrom(earlier)).findFirst().orElse(Object.class);
    }
}
