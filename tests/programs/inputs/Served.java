import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.AbstractHandler;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** Puts Jetty under load from 16 clients on loopback, over TLS if it is given a key store. */
public class Served {
    public static void main(String[] args) throws Exception {
        Server server = new Server();
        HttpClient.Builder client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY);
        SslContextFactory.Server tls = null;
        if (args.length > 0) {
            tls = new SslContextFactory.Server();
            tls.setKeyStorePath(args[0]);
            tls.setKeyStorePassword("secret");
            tls.start();
            client.sslContext(tls.getSslContext());
        }
        ServerConnector connector = new ServerConnector(server, tls);
        connector.setHost("127.0.0.1");
        server.addConnector(connector);
        server.setHandler(new Repeater());
        server.start();
        String site = (tls == null ? "http" : "https") + "://127.0.0.1:" + connector.getLocalPort();
        load(client.build(), site);
        server.stop();
    }

    static void load(HttpClient client, String site) throws Exception {
        List<Callable<Integer>> visits = new ArrayList<>();
        for (int i = 0; i < 10_000; i++) {
            HttpRequest request = HttpRequest.newBuilder(URI.create(site + "/" + i)).build();
            visits.add(() -> client.send(request, HttpResponse.BodyHandlers.ofString()).body().hashCode());
        }
        ExecutorService clients = Executors.newFixedThreadPool(16);
        long checksum = 0;
        for (var answer : clients.invokeAll(visits)) checksum = 31 * checksum + answer.get();
        clients.shutdown();
        System.out.println(checksum);
    }

    static class Repeater extends AbstractHandler {
        @Override
        public void handle(String path, Request base, HttpServletRequest request, HttpServletResponse response)
                throws IOException {
            response.getWriter().print(path.repeat(1000));
            base.setHandled(true);
        }
    }
}
