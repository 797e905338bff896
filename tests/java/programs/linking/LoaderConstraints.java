// Two loaders that share a member must agree on the classes in its descriptor (JVMS 5.3.4).
// @stress
package linking;

import static support.Report.explain;

import support.BytesLoader;

public class LoaderConstraints {
    public static class Token {}
    public interface Sink { void accept(Token token); }

    public static class Provider {
        public static Token token;

        public static Token make() { return null; }

        public void take(Token taken) {}

        public static void takeAll(Token[][] tokens) {}
    }

    public static class Calling { public static Object run() { return Provider.make() == null; } }
    public static class Reading { public static Object run() { return Provider.token == null; } }

    public static class Passing {
        public static Object run() {
            try {
                Provider.takeAll(null);
                return "passed";
            } catch (LinkageError e) {
                return e.getClass();
            }
        }
    }

    public static class Overriding extends Provider {
        @Override public void take(Token taken) {}

        public static Object run() { return true; }
    }

    public static class Implementing implements Sink {
        @Override public void accept(Token token) {}

        public static Object run() { return true; }
    }

    public interface Drain { default void drain(Token token) {} }
    public static class Inheriting implements Drain {}

    public static class OverridingDefault extends Inheriting {
        @Override public void drain(Token token) {}

        public static Object run() { return true; }
    }

    public static void main(String[] args) throws Exception {
        String token = Token.class.getName();
        Class<?>[] clients = {Calling.class, Reading.class, Passing.class, Overriding.class, Implementing.class,
                              OverridingDefault.class};
        for (Class<?> client : clients) {
            explain(client.getName() + " agrees", () -> new BytesLoader().withCopiesOf(client).run(client.getName()));

            BytesLoader early = new BytesLoader().withCopiesOf(client, Token.class);
            early.loadClass(token);
            explain("  own Token loaded before", () -> early.run(client.getName()));

            BytesLoader late = new BytesLoader().withCopiesOf(client, Token.class);
            explain("  own Token not yet loaded", () -> late.run(client.getName()));
            explain("  and loaded after", () -> late.loadClass(token));
        }
    }
}
