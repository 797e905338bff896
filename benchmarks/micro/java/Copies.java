import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** A loader loads a class once, so this writes copies under new names, into a folder on the class path. */
class Copies {
    /** The part of a name that differs in each copy. */
    static final String MARK = "0000000";

    static final Path FOLDER = Path.of(System.getProperty("micro.copies"));
    static final List<Path> written = new ArrayList<>();
    static final Queue<String> unloaded = new ArrayDeque<>();
    static int lastNumber = 1_000_000;

    static byte[] read(String className) throws IOException {
        try (InputStream file = ClassLoader.getSystemResourceAsStream(className.concat(".class"))) {
            return file.readAllBytes();
        }
    }

    /** Replaces the earlier copies with `count` of these classes, of which the first is the one to load. */
    static void write(int count, String... classNames) throws IOException {
        for (Path file : written) Files.delete(file);
        written.clear();
        unloaded.clear();
        for (String name : classNames) {
            String original = new String(read(name), ISO_8859_1);
            for (int copy = 1; copy <= count; copy++) {
                String number = Integer.toString(lastNumber + copy);
                String newName = name.replace(MARK, number);
                Path file = FOLDER.resolve(newName.concat(".class"));
                written.add(Files.writeString(file, original.replace(MARK, number), ISO_8859_1));
                if (name.equals(classNames[0])) unloaded.add(newName);
            }
        }
        lastNumber += count;
    }

    static Class<?> loadNext() throws ClassNotFoundException {
        return Class.forName(unloaded.remove(), true, ClassLoader.getSystemClassLoader());
    }
}
