// Only the permitted classes extend a sealed one.
// @asm
// @stress
package linking;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Report.explain;
import static support.Report.show;

import support.BytesLoader;
import support.ClassBuilder;

public class SealedClasses {
    public sealed interface Shape permits Circle, Polygon {}
    public record Circle(double radius) implements Shape {}
    public abstract static sealed class Polygon implements Shape permits Square {}
    public static non-sealed class Square extends Polygon {}

    static Class<?> define(String parent, String... interfaces) throws Exception {
        BytesLoader loader = new BytesLoader().withCopiesOf(Shape.class, Polygon.class, Square.class);
        return new ClassBuilder(V11, ACC_PUBLIC, "linking/Intruder", parent, interfaces).into(loader)
            .loadClass("linking.Intruder");
    }

    public static void main(String[] args) {
        for (Class<?> type : new Class<?>[] {Shape.class, Circle.class, Polygon.class, Square.class, Shape[].class}) {
            show(type.getName(), type.isSealed(), type.getPermittedSubclasses());
        }
        explain("implements sealed", () -> define(ClassBuilder.OBJECT, "linking/SealedClasses$Shape"));
        explain("extends sealed", () -> define("linking/SealedClasses$Polygon"));
        explain("extends non-sealed", () -> define("linking/SealedClasses$Square"));
        explain("permitted name, other module",
            () -> new BytesLoader().withCopiesOf(Square.class).loadClass(Square.class.getName()));
    }
}
