// The loops behind String, at each length and position around their block sizes, under both coders.
// @options -Xbatch --add-opens=java.base/java.lang=ALL-UNNAMED
package hot;

import static java.nio.charset.StandardCharsets.*;
import static support.Report.show;
import static support.Rounds.repeat;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

public class StringPrimitives {
    static String text(int length, int at, char odd) {
        char[] characters = new char[length];
        for (int i = 0; i < length; i++) characters[i] = i == at ? odd : (char) ('a' + i % 3);
        return new String(characters);
    }

    /** No public method passes such ranges on, unless threads race. */
    static void showEmptyRanges(String holder, String name) throws Exception {
        Method copy = Class.forName(holder)
                .getDeclaredMethod(name, byte[].class, int.class, byte[].class, int.class, int.class);
        copy.setAccessible(true);
        for (int[] range : new int[][] {{4, 0}, {5, 0}, {-1, 0}, {0, -1}}) {
            try {
                copy.invoke(null, new byte[8], range[0], new byte[8], range[0], range[1]);
                show(name, range, "accepted");
            } catch (InvocationTargetException refused) {
                show(name, range, refused.getCause() instanceof IndexOutOfBoundsException);
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        List<String> texts = new ArrayList<>();
        for (int length : new int[] {0, 1, 3, 4, 7, 8, 9, 15, 16, 17, 33, 64, 65, 128, 129, 300}) {
            for (char odd : new char[] {'z', '\u0080', '\u00ff', '\u0100', '\u6100', '\uffff'}) {
                for (int at : new int[] {0, length / 2, length - 1}) texts.add(text(length, at, odd));
            }
        }
        String[] all = texts.toArray(String[]::new);
        String[] parts = {"", "a", "ca", "abz", "zb", "c\u00ff", "\u0100", "b\u6100", "\u0061\uffff", "abcabcabca"};

        repeat("compare", 12, seen -> {
            for (int i = 0; i < all.length; i++) {
                for (int j = Math.max(0, i - 20); j < Math.min(all.length, i + 20); j++) {
                    seen.add(all[i].equals(all[j]));
                    seen.add(all[i].compareTo(all[j]));
                }
            }
        });
        repeat("hash", 200, seen -> {
            for (String each : all) seen.add(new String(each.toCharArray()).hashCode());
        });
        repeat("search", 12, seen -> {
            for (String each : all) {
                for (int from : new int[] {-1, 1, each.length() - 1, each.length(), Integer.MAX_VALUE}) {
                    for (String part : parts) seen.add(each.indexOf(part, from));
                    for (int wanted : new int[] {'c', 'z', 0xFF, 0x161, 0xFFFF, -1}) seen.add(each.indexOf(wanted, from));
                }
            }
        });
        repeat("code", 20, seen -> {
            for (String each : all) {
                for (Charset charset : new Charset[] {US_ASCII, ISO_8859_1, UTF_8}) {
                    byte[] bytes = each.getBytes(charset);
                    seen.add(bytes);
                    seen.add(new String(bytes, charset).hashCode());
                    seen.add(charset.encode(CharBuffer.wrap(each.toCharArray())).hashCode());
                }
                seen.add(new StringBuilder("\u20ac").append(each).substring(1).equals(each));
            }
        });
        repeat("bad ranges", 2000, seen -> {
            for (String each : new String[] {"abcdefghijk", "abcdefghij\u20ac"}) {
                char[] room = new char[10];
                for (int to = -1; to < 3; to++) {
                    int start = to;
                    seen.attempt(() -> each.getChars(2, 11, room, start));
                }
                seen.add(new String(room));
            }
        });
        showEmptyRanges("java.lang.StringLatin1", "inflate");
        showEmptyRanges("java.lang.StringUTF16", "compress");
    }
}
