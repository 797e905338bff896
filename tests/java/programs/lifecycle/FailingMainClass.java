// The main class fails to initialise.
// @exit 1
// @stderr
// @stress
package lifecycle;

public class FailingMainClass {
    static {
        System.out.println("initialising");
        Integer.parseInt("not a number");
    }

    public static void main(String[] args) {
        System.out.println("main");
    }
}
