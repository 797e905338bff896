import java.util.List;

public class Listeners {
    private final List<Runnable> all;

    public Listeners(List<Runnable> all) {
        this.all = all;
    }

    public String fire() {
        all.forEach(Runnable::run);
        return "fired";
    }

    public static class Finalized extends Listeners {
        public Finalized(List<Runnable> all) {
            super(all);
        }

        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() {
            fire();
        }
    }
}
