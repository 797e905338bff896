/** Defines the classes of the tests again, so that they are other classes, and can be unloaded. */
public class Isolated extends ClassLoader {
    public Isolated() { super("isolated", null); }

    @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (var stream = getSystemResourceAsStream(name + ".class")) {
            if (stream == null) throw new ClassNotFoundException(name);
            byte[] bytes = stream.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (java.io.IOException failure) {
            throw new ClassNotFoundException(name, failure);
        }
    }
}
