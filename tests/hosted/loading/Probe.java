import java.io.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.jar.*;
import java.util.stream.*;
import java.util.zip.*;

/** The questions that the tests put to a loader. Each is answered in words, an exception too. */
public class Probe {
    public static String ask(String question, ClassLoader loader, String subject) throws Exception {
        if (loader == null) loader = ClassLoader.getSystemClassLoader();
        try {
            return String.valueOf(
                    Probe.class.getDeclaredMethod(question, ClassLoader.class, String.class).invoke(null, loader, subject));
        } catch (java.lang.reflect.InvocationTargetException failure) {
            return failure.getCause().toString();
        }
    }

    /** Packs the folder `path` into `path`.jar, writing over any such file in place. Nothing is compressed. */
    static Object pack(ClassLoader unused, String path) throws IOException {
        Path folder = Path.of(path);
        try (var jar = new ZipOutputStream(new FileOutputStream(path + ".jar")); var files = Files.walk(folder)) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            for (Path file : files.skip(1).sorted().toList()) {
                jar.putNextEntry(new ZipEntry(folder.relativize(file) + (Files.isDirectory(file) ? "/" : "")));
                if (!Files.isDirectory(file)) Files.copy(file, jar);
            }
        }
        return path + ".jar";
    }

    static Object definer(ClassLoader loader, String name) throws Exception {
        ClassLoader definer = Class.forName(name, false, loader).getClassLoader();
        return definer == null ? "boot" : definer.getName();
    }

    static Object isDefiner(ClassLoader loader, String name) throws Exception {
        return loader.loadClass(name).getClassLoader() == loader;
    }

    static Object origin(ClassLoader loader, String name) throws Exception {
        return loader.loadClass(name).getProtectionDomain().getCodeSource().getLocation().toURI().getPath();
    }

    static Object version(ClassLoader loader, String name) throws Exception {
        return loader.loadClass(name).getPackage().getImplementationVersion();
    }

    static Object fields(ClassLoader loader, String name) throws Exception {
        return Stream.of(loader.loadClass(name).getDeclaredFields()).map(field -> field.getName()).toList();
    }

    static Object text(ClassLoader loader, String name) throws IOException {
        return read(loader.getResourceAsStream(name));
    }

    static Object texts(ClassLoader loader, String name) throws IOException {
        List<String> all = new ArrayList<>();
        for (URL url : Collections.list(loader.getResources(name))) all.add(read(url.openStream()));
        return all;
    }

    static Object reparsed(ClassLoader loader, String name) throws Exception {
        return read(loader.getResource(name).toURI().toURL().openStream());
    }

    static Object neighbour(ClassLoader loader, String name) throws IOException {
        return read(new URL(loader.getResource(name), "neighbour.txt").openStream());
    }

    static Object headers(ClassLoader loader, String name) throws IOException {
        URLConnection connection = loader.getResource(name).openConnection();
        return connection.getContentLength() + " " + connection.getContentType();
    }

    /** As a framework scans a package. */
    static Object scan(ClassLoader loader, String folder) throws IOException {
        try (JarFile jar = ((JarURLConnection) loader.getResource(folder).openConnection()).getJarFile()) {
            return jar.stream().map(JarEntry::getName).filter(name -> name.startsWith(folder)).toList();
        }
    }

    static Object afterClosing(ClassLoader loader, String name) throws IOException {
        URL url = loader.getResource(name);
        ((Closeable) loader).close();
        try {
            return read(url.openStream());
        } catch (IOException expected) {
            return "closed, and finds " + loader.getResource(name);
        }
    }

    static Object services(ClassLoader loader, String name) throws Exception {
        return ServiceLoader.load(Class.forName(name), loader).stream().map(each -> each.type().getName()).toList();
    }

    /** How many distinct classes come of threads that all load the same ones. */
    static Object race(ClassLoader loader, String count) throws Exception {
        Set<Class<?>> loaded = ConcurrentHashMap.newKeySet();
        Callable<Object> loadAll = () -> {
            for (int i = 0; i < Integer.parseInt(count); i++) loaded.add(loader.loadClass("p.C" + i));
            return null;
        };
        ExecutorService threads = Executors.newFixedThreadPool(4);
        for (Future<Object> each : threads.invokeAll(Collections.nCopies(4, loadAll))) each.get();
        threads.shutdown();
        return loaded.size() + (loader.isRegisteredAsParallelCapable() ? " in parallel" : " in turn");
    }

    static Object collect(ClassLoader unused, String nothing) throws InterruptedException {
        System.gc();
        Thread.sleep(10);
        return "";
    }

    private static String read(InputStream stream) throws IOException {
        try (stream) {
            return stream == null ? null : new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
