import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.concurrent.Semaphore;

/** Reaches sun.misc.Signal by reflection, since javac warns of any other use. */
public class Signals {
    static final Semaphore ARRIVALS = new Semaphore(0);

    static boolean tryToHandle(String name) throws Exception {
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handler = Class.forName("sun.misc.SignalHandler");
        Object counting = Proxy.newProxyInstance(Signals.class.getClassLoader(), new Class<?>[] {handler}, (p, m, a) -> {
            ARRIVALS.release();
            return null;
        });
        try {
            signal.getMethod("handle", signal, handler)
                .invoke(null, signal.getConstructor(String.class).newInstance(name), counting);
            return true;
        } catch (InvocationTargetException refusal) {
            if (refusal.getCause() instanceof IllegalArgumentException) return false;
            throw refusal;
        }
    }

    static void awaitSignal() throws Exception {
        ARRIVALS.acquire();
    }

    static boolean writingToClosedPipeFails() throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        try (Pipe.SinkChannel sink = pipe.sink()) {
            sink.write(ByteBuffer.allocate(1));
            return false;
        } catch (IOException expected) {
            return true;
        }
    }
}
