// Streams, channels, mappings and archives, in a folder with a space and an accent in its name.
package library;

import static java.nio.file.Files.*;
import static java.nio.file.StandardOpenOption.*;
import static support.Report.classify;
import static support.Report.show;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.*;

public class Files {
    public static void main(String[] args) throws Exception {
        Path folder = createTempDirectory("vmkit café ");
        Path file = folder.resolve("données.bin");
        Path archive = folder.resolve("archive.zip");
        try {
            try (var out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(file.toFile())))) {
                for (int i = 0; i < 5000; i++) out.writeInt(i * i);
            }
            try (var random = new RandomAccessFile(file.toFile(), "r")) {
                random.seek(400);
                show("random access", random.readInt(), random.length());
            }
            try (FileChannel channel = FileChannel.open(file, READ, WRITE)) {
                var mapped = channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size());
                int[] swapped = new int[4];
                mapped.putInt(4, -1).asIntBuffer().get(swapped);
                ByteBuffer heap = ByteBuffer.allocate(8);
                show("channel", swapped, channel.read(heap, 4), heap.getLong(0), channel.tryLock().isValid());
            }
            try (var zip = new ZipOutputStream(newOutputStream(archive))) {
                zip.putNextEntry(new ZipEntry("entry"));
                copy(file, zip);
            }
            try (ZipFile zip = new ZipFile(archive.toFile())) {
                ZipEntry entry = zip.getEntry("entry");
                show("zip", entry.getCrc(), java.util.Arrays.hashCode(zip.getInputStream(entry).readAllBytes()));
            }
            try (var listing = list(folder)) {
                show("listing", listing.map(Path::getFileName).sorted().toList());
            }
            classify("missing stream", () -> new FileInputStream(folder.resolve("missing").toFile()));
            classify("missing path", () -> size(folder.resolve("missing")));
            classify("not empty", () -> delete(folder));
        } finally {
            show("deleted", deleteIfExists(file), deleteIfExists(archive), deleteIfExists(folder));
        }
    }
}
