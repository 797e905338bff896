// Sockets and selectors, against the program's own loopback servers. A blocked thread does not hold up a collection.
package library;

import static support.Report.classify;
import static support.Report.show;

import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import support.Threads;

public class Sockets {
    static final InetSocketAddress ANY_LOOPBACK_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    static void echo() throws Exception {
        try (ServerSocket server = new ServerSocket()) {
            server.bind(ANY_LOOPBACK_PORT);
            Thread echo = Threads.start("echo", () -> {
                try (Socket peer = server.accept()) {
                    peer.getInputStream().transferTo(peer.getOutputStream());
                }
            });
            try (Socket client = new Socket(server.getInetAddress(), server.getLocalPort())) {
                client.setSoTimeout(20);
                classify("nothing yet", () -> client.getInputStream().read());
                client.setSoTimeout(0);
                System.gc();
                client.getOutputStream().write("over the loopback".getBytes());
                client.shutdownOutput();
                show("echoed", new String(client.getInputStream().readAllBytes()));
            }
            echo.join();
        }
    }

    static void channels() throws Exception {
        try (var server = ServerSocketChannel.open().bind(ANY_LOOPBACK_PORT); Selector selector = Selector.open();
             var client = SocketChannel.open(server.getLocalAddress()); var peer = server.accept()) {
            peer.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            show("selected", selector.selectNow(), client.write(ByteBuffer.allocate(1)), selector.select(),
                peer.read(ByteBuffer.allocateDirect(8)));
            Thread blocked = Threads.start("blocked", () -> classify("interrupted accept", () -> server.accept()));
            Thread.sleep(50);
            blocked.interrupt();
            blocked.join();
        }
    }

    /** The write raises SIGPIPE, which must not end the process. */
    static void brokenPipe() throws Exception {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        classify("broken pipe", () -> pipe.sink().write(ByteBuffer.allocate(1)));
    }

    public static void main(String[] args) throws Exception {
        echo();
        channels();
        brokenPipe();
    }
}
