package support;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Defines the classes that it was given, ahead of its parent, and delegates the rest. */
public class BytesLoader extends ClassLoader {
    private final Map<String, byte[]> own = new ConcurrentHashMap<>();

    public BytesLoader() {
        this(BytesLoader.class.getClassLoader());
    }

    public BytesLoader(ClassLoader parent) {
        super(parent);
    }

    public static byte[] bytesOf(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public BytesLoader with(String name, byte[] bytes) {
        own.put(name, bytes);
        return this;
    }

    public BytesLoader withCopiesOf(Class<?>... types) {
        for (Class<?> type : types) with(type.getName(), bytesOf(type));
        return this;
    }

    public Class<?> define(String name, byte[] bytes) {
        return defineClass(name, bytes, 0, bytes.length);
    }

    /** Calls the class's public static method {@code run}; what that throws is passed on as it is. */
    public Object run(String className) throws Throwable {
        try {
            java.lang.reflect.Method run = loadClass(className).getMethod("run");
            run.setAccessible(true);
            return run.invoke(null);
        } catch (java.lang.reflect.InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!own.containsKey(name)) return super.loadClass(name, resolve);
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : define(name, own.get(name));
        }
    }
}
