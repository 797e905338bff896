// What fits in HotSpot's default stack fits, in whichever tier the library's recursive methods have reached.
package exceptions;

import static support.Report.show;

import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;

public class DeepRecursion {
    record Nested(Nested inner) implements Serializable {}

    public static void main(String[] args) throws Exception {
        Nested outer = null;
        for (int depth = 1; depth <= 1050; depth++) {
            outer = new Nested(outer);
            if (depth % 350 != 0) continue;
            new ObjectOutputStream(OutputStream.nullOutputStream()).writeObject(outer);
            show("serialised", depth);
        }
    }
}
