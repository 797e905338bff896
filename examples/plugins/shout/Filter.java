import java.util.Locale;

/** One version of the plug-in that plugin_host.cpp runs. */
public class Filter {
    public static String apply(String line) {
        return line.toUpperCase(Locale.ROOT) + "!";
    }
}
