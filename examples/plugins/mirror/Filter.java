/** Another version of the plug-in that plugin_host.cpp runs. */
public class Filter {
    public static String apply(String line) {
        return new StringBuilder(line).reverse().toString();
    }
}
