import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;

/** ReplaceVm JMOD LIBJVM RESULT: copies java.base.jmod with another VM in it. No other entry is compressed again. */
public class ReplaceVm {
    /** What follows the header is a zip file. */
    private static final int JMOD_HEADER_SIZE = 4;

    public static void main(String[] arguments) throws IOException {
        Path zip = Path.of(arguments[2] + ".zip");
        byte[] header;
        try (InputStream jmod = Files.newInputStream(Path.of(arguments[0]))) {
            header = jmod.readNBytes(JMOD_HEADER_SIZE);
            Files.copy(jmod, zip);
        }
        try (FileSystem entries = FileSystems.newFileSystem(zip, Map.of("noCompression", true))) {
            Path vm = entries.getPath("lib/server/libjvm.so");
            Files.copy(Path.of(arguments[1]), vm, StandardCopyOption.REPLACE_EXISTING);
        }
        try (OutputStream result = Files.newOutputStream(Path.of(arguments[2]))) {
            result.write(header);
            Files.copy(zip, result);
        }
        Files.delete(zip);
    }
}
