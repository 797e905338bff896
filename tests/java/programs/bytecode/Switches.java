// Dense, sparse, string and enum switches, with keys at both ends of int.
// @stress
package bytecode;

import static support.Report.show;

public class Switches {
    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

    @SuppressWarnings("fallthrough")
    static int fallingThrough(int key) {
        int path = 0;
        switch (key) {
            case -2: path += 1;
            case -1: path += 10; break;
            case 1: path += 100;
            default: path += 1000;
            case 2: path += 10000; break;
            case 3: return -1;
        }
        return path;
    }

    static int sparse(int key) {
        return switch (key) {
            case Integer.MIN_VALUE -> 1;
            case -1000 -> 2;
            case 0 -> 3;
            case 3, 77, 1000 -> 4;
            case 65536 -> 5;
            case Integer.MAX_VALUE -> 6;
            default -> 0;
        };
    }

    static int tableAtTop(int key) {
        return switch (key) {
            case Integer.MAX_VALUE - 2 -> 1;
            case Integer.MAX_VALUE - 1 -> 2;
            case Integer.MAX_VALUE -> 3;
            default -> 0;
        };
    }

    static int tableAtBottom(int key) {
        return switch (key) {
            case Integer.MIN_VALUE -> 1;
            case Integer.MIN_VALUE + 1 -> 2;
            case Integer.MIN_VALUE + 2 -> 3;
            default -> 0;
        };
    }

    static int onlyDefault(int key) {
        switch (key) {
            default: return key;
        }
    }

    static int collidingHashes(String key) {
        return switch (key) {
            case "Aa" -> 1;
            case "BB" -> 2;
            case "" -> 3;
            default -> 0;
        };
    }

    public static void main(String[] args) {
        int least = Integer.MIN_VALUE;
        int[] keys = {least, least + 2, least + 3, -1000, -3, -2, -1, 0, 1, 2, 3, 4, 77, 65536, ~least - 2, ~least};
        for (int key : keys) {
            show("key " + key, fallingThrough(key), sparse(key), tableAtTop(key), tableAtBottom(key), onlyDefault(key));
        }
        for (String key : new String[] {"Aa", "BB", "C#", ""}) show("string " + key, collidingHashes(key));
        for (Suit suit : Suit.values()) {
            show("with a pending operand", suit, 100L + switch (suit) {
                case HEARTS, DIAMONDS -> 1;
                case CLUBS -> 2;
                case SPADES -> 3;
            });
        }
    }
}
