// Literals, interning, and both of String's encodings.
// @stress
package library;

import static java.nio.charset.StandardCharsets.*;
import static support.Report.show;

public class Strings {
    static final String CONSTANT = "shared" + 1;

    static class Other { static String literal() { return "shared1"; } }

    static String later() { return "interned before its literal"; }

    static int größe\u20ac() { return 1; }

    public static void main(String[] args) throws Exception {
        String built = new StringBuilder("shared").append(1).toString();
        show("identity", CONSTANT == Other.literal(), built == CONSTANT, built.intern() == CONSTANT,
            Strings.class.getDeclaredField("CONSTANT").get(null) == CONSTANT, Boolean.toString(true) == "true");
        String early = String.join(" ", "interned", "before", "its", "literal");
        show("first comer wins", early.intern() == early, later() == early);
        show("names are interned", Strings.class.getDeclaredMethod("later").getName() == "later",
            Strings.class.getName() == "library.Strings");

        String[] kept = new String[3000];
        for (int i = 0; i < kept.length; i++) kept[i] = ("key" + i + (char) (i % 400)).intern();
        System.gc();
        int same = 0;
        for (int i = 0; i < kept.length; i++) same += kept[i] == ("key" + i + (char) (i % 400)).intern() ? 1 : 0;
        show("after a collection", same);

        for (String text : new String[] {"", "nul\0", "café\u00ff", "\u0100€", "\ud83d\ude00", "lone \ud800"}) {
            show("text", text.toCharArray(), text.hashCode(), text.getBytes(UTF_8), text.getBytes(ISO_8859_1),
                text.equals(new String(text.toCharArray())), new String(text.toCharArray()).intern() == text);
            String longer = "0123456789abcdefghijklmnopqrstuvwxyz" + text + "!";
            show("  searched", longer.indexOf(text), longer.indexOf('!'),
                longer.compareTo(longer.substring(0, 36) + "d"),
                longer.toUpperCase().hashCode(), new StringBuilder(longer).reverse().toString().hashCode());
        }
        show("a name beyond ASCII", größe\u20ac(), Strings.class.getDeclaredMethod("größe€").getName().toCharArray());
    }
}
