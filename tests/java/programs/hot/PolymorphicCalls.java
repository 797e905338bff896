// Hot call sites that meet one class, then two, then many, some first loaded while the caller is running.
// @stress
package hot;

import static support.Report.classify;
import static support.Report.show;

public class PolymorphicCalls {
    interface Weighed { default int weight() { return 1; } }
    interface Sized { long size(int scale); }

    static class Shape implements Weighed, Sized {
        int corners() { return 0; }

        public long size(int scale) { return scale; }
    }

    static class Triangle extends Shape { int corners() { return 3; } }
    static class Square extends Shape { int corners() { return 4; } public int weight() { return 16; } }
    static class Cube extends Square { public long size(int scale) { return super.size(scale) << 32; } }
    static class Star extends Triangle { synchronized int corners() { return super.corners() + 7; } }
    static class Faulty extends Shape { public int weight() { throw new UnsupportedOperationException(); } }

    static Shape make(String name) throws Exception {
        return (Shape) Class.forName("hot.PolymorphicCalls$" + name).getDeclaredConstructor().newInstance();
    }

    static long measure(Shape shape, int scale) {
        return shape.corners() + ((Weighed) shape).weight() * 100 + ((Sized) shape).size(scale);
    }

    public static void main(String[] args) throws Exception {
        String[] names = {"Shape", "Triangle", "Square", "Cube", "Star"};
        Shape[] shapes = new Shape[names.length];
        long sum = 0;
        for (int i = 0; i < 200_000; i++) {
            int known = i / 40_000 + 1;
            if (i % 40_000 == 0) {
                show("before " + names[known - 1], sum);
                shapes[known - 1] = make(names[known - 1]);
            }
            sum += measure(shapes[i % known], i) + shapes[known - 1].corners();
        }
        show("all", sum);
        classify("null", () -> measure(null, 0));
        classify("throwing", () -> measure(make("Faulty"), 0));

        long[] sums = new long[3];
        support.Threads.inParallel(sums.length, thread -> {
            for (int i = 0; i < 50_000; i++) sums[thread] += ((Sized) shapes[(i >> 8) % 2 + thread]).size(i);
        });
        show("one site, racing threads", sums);
    }
}
