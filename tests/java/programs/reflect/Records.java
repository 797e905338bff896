// Records: their bootstrapped methods, their components, and their trusted final fields.
// @stress
package reflect;

import static support.Report.classify;
import static support.Report.show;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;

public class Records {
    @Retention(RetentionPolicy.RUNTIME) @interface Unit { String value(); }

    record Empty() {}
    record Reading<T>(@Unit("ms") long time, double value, char grade, List<T> notes) {}

    public static void main(String[] args) throws Exception {
        var reading = new Reading<>(5, Double.NaN, 'A', List.of("x"));
        show("methods", reading, reading.hashCode(), reading.equals(new Reading<>(5, Double.NaN, 'A', List.of("x"))),
            reading.equals(new Reading<>(5, 0, 'A', null)), new Empty(), new Empty().hashCode());
        show("kinds", Reading.class.isRecord(), Record.class.isRecord(), Empty.class.getRecordComponents(),
            String.class.getRecordComponents());
        for (var component : Reading.class.getRecordComponents()) {
            show(component.getName(), component.getGenericType(), component.getGenericSignature(),
                component.getAnnotations(), component.getDeclaringRecord(), component.getAccessor().invoke(reading));
            String signature = component.getGenericSignature();
            if (signature != null) show("  interned", signature == new String(signature).intern());
        }
        var field = Reading.class.getDeclaredField("time");
        field.setAccessible(true);
        classify("set", () -> field.setLong(reading, 6));
    }
}
