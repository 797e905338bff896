// The least that a VM must do.
// @stress
package bytecode;

public class HelloWorld {
    public static void main(String[] args) {
        System.out.println("Hello, world");
        System.out.println(args.length);
    }
}
