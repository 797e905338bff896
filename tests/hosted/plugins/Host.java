package api;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntSupplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The package that the host shares with its plug-ins. */
public class Host {
    public static final List<Object> listeners = new ArrayList<>();
    public static final ThreadLocal<Object> context = new ThreadLocal<>();
    public static final ExecutorService pool = Executors.newSingleThreadExecutor();
    public static Reference<Object> cache;

    public static volatile IntSupplier polled;
    public static volatile boolean polling;
    public static volatile long polls;

    /** One long call, whose machine code comes to have the supplier's class built in. */
    public static void poll() {
        while (polling) polls += pollOnce();
    }

    private static int pollOnce() {
        IntSupplier supplier = polled;
        return supplier == null ? 1 : supplier.getAsInt();
    }

    /** The bytes of a jar. */
    public static byte[] pack(byte[][] contents, String[] names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
            for (int i = 0; i < names.length; i++) {
                jar.putNextEntry(new ZipEntry(names[i]));
                jar.write(contents[i]);
            }
        }
        return bytes.toByteArray();
    }
}
