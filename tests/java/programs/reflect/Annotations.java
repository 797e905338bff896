// Annotations in each place and with each kind of value.
// @stress
package reflect;

import static support.Report.show;

import java.lang.annotation.*;
import java.util.List;

public class Annotations {
    @Retention(RetentionPolicy.RUNTIME) @Inherited @Repeatable(Tags.class)
    @interface Tag { String value(); }

    @Retention(RetentionPolicy.RUNTIME)
    @Inherited @interface Tags { Tag[] value(); }

    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE)
    @interface Typed { int value(); }

    @interface Invisible {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Everything {
        char letter() default 'é';
        long big() default 1L << 40;
        float single() default -0f;
        double[] doubles() default {Double.NaN, 2};
        Class<?> type() default int[].class;
        ElementType constant() default ElementType.FIELD;
        Tag nested() default @Tag("inner");
    }

    @Tag("one") @Tag("two") @Invisible
    static class Marked {
        @Everything(letter = 'x', type = void.class) List<@Typed(1) String> field;

        @Tag("constructor") Marked(@Tag("first") int a, int b) {}

        @Deprecated(since = "9") @Typed(2) int method(int a, @Invisible @Tag("second") long @Typed(3) [] b) {
            return 0;
        }
    }

    static class Heir extends @Typed(4) Marked { Heir() { super(0, 0); } }

    public static void main(String[] args) throws Exception {
        show("class", Marked.class.getAnnotations(), Heir.class.getAnnotationsByType(Tag.class),
            Heir.class.getDeclaredAnnotations(), Heir.class.getAnnotatedSuperclass());
        var field = Marked.class.getDeclaredField("field");
        Everything all = field.getAnnotation(Everything.class);
        show("field", all.letter(), all.big(), all.single(), all.doubles(), all.type(), all.constant(), all.nested(),
            field.getAnnotatedType());
        var constructor = Marked.class.getDeclaredConstructors()[0];
        show("constructor", constructor.getAnnotations(), constructor.getParameterAnnotations());
        var method = Marked.class.getDeclaredMethods()[0];
        show("method", method.getAnnotation(Deprecated.class).since(), method.getParameterAnnotations(),
            method.getAnnotatedReturnType(), method.getAnnotatedParameterTypes());
        show("default", Everything.class.getMethod("letter").getDefaultValue());
        show("in the library", (Object) Runnable.class.getAnnotations());
    }
}
