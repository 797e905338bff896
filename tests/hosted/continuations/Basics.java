import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

public final class Basics {
    public static void givesAResultWithoutSuspending() {
        try (Task task = new Task()) {
            Check.equal("done", task.start(() -> "done"));
            Check.equal(Task.Stage.FINISHED, task.stage());
        }
    }

    /** Keeps a value of each kind across the suspension, in each frame. */
    static String descend(int depth, long whole, double real) {
        String mine = Integer.toString(depth);
        String rest = depth == 0 ? (String) Task.suspend() : descend(depth - 1, whole * 3, real / 2);
        return rest + " " + mine + ":" + whole + ":" + real;
    }

    static Object resumeBeneath(int frames, Task task) {
        return frames == 0 ? task.resume("in") : resumeBeneath(frames - 1, task);
    }

    public static void keepsItsFramesAtAnyPlaceOnAnyStack() {
        for (int round = 0; round < 40; ++round) {
            if (round == 20) Task.compile("Basics", "descend");
            int frames = round;
            try (Task task = Task.suspendedIn(() -> descend(2, 1L << 40, 1))) {
                if (round % 10 == 0) System.gc();
                Object result = round % 2 == 0 ? resumeBeneath(frames, task) : Check.onNewThread(() -> task.resume("in"));
                Check.equal("in 0:9895604649984:0.25 1:3298534883328:0.5 2:1099511627776:1.0", result);
            }
        }
    }

    static int sumOfResumptions(int count) {
        int sum = 0;
        for (int i = 0; i < count; ++i) sum += (Integer) Task.suspend();
        return sum;
    }

    public static void suspendsAgainWhileItsLoopIsCompiled() {
        int count = 30_000;
        try (Task task = Task.suspendedIn(() -> sumOfResumptions(count))) {
            for (int i = 1; i < count; ++i) Check.equal(null, task.resume(i % 100));
            Check.equal(count / 100 * 4950, task.resume(0));
        }
    }

    static Object catching(List<String> log) {
        try {
            return descend(3, 0, 0);
        } catch (ArithmeticException caught) {
            log.add(caught.getMessage());
            return Task.suspend();
        } finally {
            log.add("finally");
        }
    }

    public static void throwsAtThePointOfSuspension() {
        for (int round = 0; round < 20; ++round) {
            if (round == 10) Task.compile("Basics", "catching");
            List<String> log = new ArrayList<>();
            try (Task task = Task.suspendedIn(() -> catching(log))) {
                Check.equal(null, task.resumeThrowing(new ArithmeticException("caught")));
                Check.equal(List.of("caught"), log);
                Error uncaught = new Error();
                Check.equal(uncaught, Check.fails(Error.class, () -> task.resumeThrowing(uncaught)));
                Check.equal(List.of("caught", "finally"), log);
                Check.equal(Task.Stage.FINISHED, task.stage());
            }
        }
    }

    public static void doesNotSuspendIfTheMethodThrowsAfterAsking() {
        try (Task task = new Task()) {
            Error thrown = new Error();
            Check.equal(thrown, task.start(() -> Check.fails(Error.class, () -> Task.suspendAndThrow(thrown))));
        }
    }

    static String refusal(Runnable action) { return Check.fails(IllegalStateException.class, action).getMessage(); }

    public static void refusesTheWrongStage() {
        try (Task task = new Task()) {
            Check.equal("The continuation has not been started", refusal(() -> task.resume(null)));
            task.start(() -> refusal(() -> task.resume(null)) + Task.suspend());
            Check.equal("The continuation is suspended", refusal(() -> task.start(() -> null)));
            Check.fails(NullPointerException.class, () -> task.resumeThrowing(null));
            Check.equal("The continuation is running!", task.resume("!"));
            Check.equal("The continuation has finished", refusal(() -> task.resume(null)));
        }
    }

    public static void suspendsBeneathMethodHandles() throws ReflectiveOperationException {
        MethodType type = MethodType.methodType(String.class, int.class, long.class, double.class);
        MethodHandle found = MethodHandles.lookup().findStatic(Basics.class, "descend", type);
        MethodHandle adapted = MethodHandles.insertArguments(found, 1, 5L).asSpreader(Object[].class, 2);
        for (int round = 0; round < 400; ++round) {
            try (Task task = Task.suspendedIn(() -> invoke(adapted, 0, 1.5))) {
                if (round % 100 == 0) System.gc();
                Check.equal("in 0:5:1.5", resumeBeneath(round % 3, task));
            }
        }
    }

    static Object invoke(MethodHandle handle, Object... arguments) {
        try {
            return (String) handle.invokeExact(arguments);
        } catch (Throwable thrown) {
            throw new AssertionError(thrown);
        }
    }

    public static void nests() {
        try (Task inner = new Task(); Task outer = new Task()) {
            outer.start(() -> {
                inner.start(() -> "inner " + Task.suspend());
                return "outer " + inner.resume(Task.suspend());
            });
            Check.equal(Task.Stage.SUSPENDED, inner.stage());
            Check.equal("outer inner value", Check.onNewThread(() -> outer.resume("value")));
        }
    }

    static int deep(int frames) { return frames == 0 ? (Integer) Task.suspend() : deep(frames - 1) + 1; }

    public static void staysSuspendedIfTheStackIsTooSmall() {
        int frames = 40_000;
        try (Task task = Check.onNewThread(16 << 20, () -> Task.suspendedIn(() -> deep(frames)))) {
            Check.onNewThread(128 << 10, () -> Check.fails(StackOverflowError.class, () -> task.resume(0)));
            Check.equal(frames + 1, Check.onNewThread(16 << 20, () -> task.resume(1)));
        }
    }

    static Object trace() {
        Task.suspend();
        return Arrays.stream(new Throwable().getStackTrace()).map(StackTraceElement::getMethodName).toList();
    }

    public static void tracesGoOnIntoTheResumerUnlessItHasItsOwnThread() {
        try (Task task = Task.suspendedIn(Basics::trace)) {
            List<?> names = (List<?>) resumeBeneath(0, task);
            Check.equal(List.of("trace", "run", "resume", "resume", "resumeBeneath"), names.subList(0, 5));
        }
        try (Task task = Task.withThread()) {
            task.start(Basics::trace);
            Check.equal(List.of("trace", "run"), task.resume(null));
        }
    }
}
