/** Has the checks that follow it save their frames in the packed form. */
public final class Crowding {
    public static void leavesManyContinuations() {
        for (int i = 0; i < 5000; ++i) new Task();
    }
}
