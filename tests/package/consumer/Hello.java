public class Hello {
    public static void main(String[] args) {
        System.out.println("Hello " + args[0] + " from " + System.getProperty("java.vm.vendor"));
    }
}
