// A full metaspace and exhausted direct memory each give an OutOfMemoryError, and the program goes on.
// @options -XX:MaxMetaspaceSize=16m -XX:MaxDirectMemorySize=8m
package memory;

import static support.Report.show;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import support.BytesLoader;

public class FullNativeMemory {
    public static class Filler {
        public static Object run() {
            return "defined";
        }
    }

    public static void main(String[] args) throws Throwable {
        String name = Filler.class.getName();
        byte[] bytes = BytesLoader.bytesOf(Filler.class);
        List<Object> kept = new ArrayList<>();
        try {
            while (true) kept.add(new BytesLoader().define(name, bytes));
        } catch (OutOfMemoryError e) {
            kept.clear();
            show("classes", e, "then", new BytesLoader().with(name, bytes).run(name));
        }

        try {
            while (true) kept.add(ByteBuffer.allocateDirect(1 << 20));
        } catch (OutOfMemoryError e) {
            show("direct buffers", e.getClass(), "after", kept.size());
            kept.clear();
        }
        long capacity = 0;
        for (int i = 0; i < 40; i++) capacity += ByteBuffer.allocateDirect(1 << 20).capacity();
        show("dead buffers make room", capacity);
    }
}
