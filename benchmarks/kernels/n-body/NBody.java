/** Floating-point arithmetic on the fields of a few objects. */
public final class NBody extends Kernel {
    static final double STEP = 0.001;

    static final class Body {
        double x, y, z, vx, vy, vz, mass;
    }

    @Override long iteration() {
        Body[] bodies = new Body[6];
        for (int i = 0; i < bodies.length; i++) {
            Body body = bodies[i] = new Body();
            body.mass = i == 0 ? 1000 : 0.01 * i;
            body.x = 10 * i;
            body.z = 0.1 * i;
            body.vy = i == 0 ? 0 : Math.sqrt(1000 / body.x);
        }
        for (int step = 0; step < 600_000; step++) advance(bodies);
        long checksum = 0;
        for (Body body : bodies) checksum = checksum * 31 + Double.doubleToLongBits(body.x + body.y + body.z);
        return checksum;
    }

    static void advance(Body[] bodies) {
        for (int i = 0; i < bodies.length; i++) {
            for (int j = i + 1; j < bodies.length; j++) attract(bodies[i], bodies[j]);
        }
        for (Body body : bodies) {
            body.x += STEP * body.vx;
            body.y += STEP * body.vy;
            body.z += STEP * body.vz;
        }
    }

    static void attract(Body a, Body b) {
        double dx = b.x - a.x, dy = b.y - a.y, dz = b.z - a.z;
        double squared = dx * dx + dy * dy + dz * dz;
        double pull = STEP / (squared * Math.sqrt(squared));
        a.vx += dx * pull * b.mass;
        a.vy += dy * pull * b.mass;
        a.vz += dz * pull * b.mass;
        b.vx -= dx * pull * a.mass;
        b.vy -= dy * pull * a.mass;
        b.vz -= dz * pull * a.mass;
    }

    public static void main(String[] args) { new NBody().drive(args); }
}
