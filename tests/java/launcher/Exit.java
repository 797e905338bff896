package launcher;

/** Ends the process while methods are still getting hot. */
public class Exit {
    public static void main(String[] args) {
        int length = 0;
        for (int i = 0; i < 50_000; i++) length += String.format("%d", i).length();
        System.exit(length > 0 ? 0 : 1);
    }
}
