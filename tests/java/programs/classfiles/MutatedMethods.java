// Valid methods with a few bytes changed. Each is refused, or else runs hot and gives HotSpot's results.
// The arguments, if any, are the first seed and the count.
// @asm
package classfiles;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Report.show;

import java.nio.ByteBuffer;
import java.util.*;
import java.util.function.LongBinaryOperator;
import jdk.internal.org.objectweb.asm.*;
import support.BytesLoader;
import support.OldOperators;

public class MutatedMethods {
    public static class Arithmetic implements LongBinaryOperator {
        @Override public long applyAsLong(long a, long b) {
            int n = (int) a, m = (int) b;
            double d = a * 0.5;
            float f = m / 3f;
            for (int i = 0; i < (n & 7); i++) {
                m = m << i ^ (short) n >>> 3;
                a += m > n ? b % (i + 1) : -b >> m;
                d = d < f ? d - f : (long) d * 3;
            }
            switch (m & 3) {
                case 0: return a | (int) d;
                case 1: f += (byte) m;
                case 2: return (long) f + (char) n;
                default: return a / (b & 3);
            }
        }
    }

    public static class Heap implements LongBinaryOperator {
        static long total;
        int count;
        Object other;
        long[] longs = new long[4];

        @Override public long applyAsLong(long a, long b) {
            int[] ints = new int[6];
            Object[] things = {this, ints, "text", null};
            Heap fresh = new Heap();
            for (int i = 0; i < ints.length; i++) {
                ints[i] += count++ + i;
                total ^= fresh.longs[i & 3] += a++;
                fresh.other = things[(int) b + i & 3];
                if (fresh.other instanceof int[] found) b += found[i];
                else if (fresh.other != null && fresh.other != this) b -= ((String) fresh.other).length();
            }
            return total + b + fresh.longs[(int) a & 3];
        }
    }

    public static class Handlers implements LongBinaryOperator {
        @Override public long applyAsLong(long a, long b) {
            Object held = a > b ? null : new byte[(int) b & 3];
            int step = 1;
            try {
                a += ((byte[]) held)[1];
                step = 2;
                b = Math.max(b, 100 / (a & 3));
            } catch (NullPointerException | ArithmeticException e) {
                held = e;
                b += step;
            } catch (RuntimeException e) {
                if ((a & 1) == 0) throw e;
            }
            a = a * 31 + step;
            return held instanceof Throwable ? a - b : a + b;
        }
    }

    /** What the mutants call, so that none runs long or allocates much. */
    public static class Fuel extends ClassVisitor {
        private static final Error SPENT = new Error();
        private static int left;

        public static void burn() { if (--left == 0) throw SPENT; }
        public static int small(int length) { return length % 64; }

        Fuel(ClassVisitor next) { super(ASM8, next); }

        @Override public MethodVisitor visitMethod(int flags, String name, String type, String generic, String[] thrown) {
            return new MethodVisitor(ASM8, super.visitMethod(flags, name, type, generic, thrown)) {
                private final Set<Label> passed = new HashSet<>();

                private void call(String method, String descriptor) {
                    super.visitMethodInsn(INVOKESTATIC, Type.getInternalName(Fuel.class), method, descriptor, false);
                }
                private void burnIfBackward(Label otherwise, Label... targets) {
                    if (passed.contains(otherwise) || !Collections.disjoint(passed, List.of(targets))) call("burn", "()V");
                }
                @Override public void visitLabel(Label label) {
                    passed.add(label);
                    super.visitLabel(label);
                }
                @Override public void visitJumpInsn(int opcode, Label target) {
                    burnIfBackward(target);
                    super.visitJumpInsn(opcode, target);
                }
                @Override public void visitTableSwitchInsn(int low, int high, Label otherwise, Label... targets) {
                    burnIfBackward(otherwise, targets);
                    super.visitTableSwitchInsn(low, high, otherwise, targets);
                }
                @Override public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
                    burnIfBackward(otherwise, targets);
                    super.visitLookupSwitchInsn(otherwise, keys, targets);
                }
                @Override public void visitVarInsn(int opcode, int slot) {
                    if (opcode == RET) call("burn", "()V");
                    super.visitVarInsn(opcode, slot);
                }
                @Override public void visitIntInsn(int opcode, int operand) {
                    if (opcode == NEWARRAY) call("small", "(I)I");
                    super.visitIntInsn(opcode, operand);
                }
                @Override public void visitTypeInsn(int opcode, String name) {
                    if (opcode == ANEWARRAY) call("small", "(I)I");
                    super.visitTypeInsn(opcode, name);
                }
            };
        }
    }

    /** A subject's class file, and where the Code attribute of its second method lies. */
    record Subject(byte[] bytes, int start, int size) {
        static Subject of(Class<?> type, int version) {
            ClassWriter writer = new ClassWriter(0);
            int skipped = ClassReader.SKIP_DEBUG | (version < V1_6 ? ClassReader.SKIP_FRAMES : 0);
            new ClassReader(BytesLoader.bytesOf(type)).accept(writer, skipped);
            byte[] bytes = writer.toByteArray();
            bytes[7] = (byte) version;
            return of(bytes);
        }

        static Subject of(byte[] bytes) {
            ClassReader file = new ClassReader(bytes);
            int fields = file.header + 10;
            int constructor = fields + 2 + 8 * file.readUnsignedShort(fields) + 2;
            int method = constructor + 14 + file.readInt(constructor + 10);
            return new Subject(bytes, method + 14, file.readInt(method + 10));
        }

        byte[] mutant(Random random) {
            byte[] changed = bytes.clone();
            for (int left = 1 + random.nextInt(5) / 3; left > 0; left--) {
                int at = start + random.nextInt(size - 1);
                switch (random.nextInt(5)) {
                    case 0 -> changed[at] = (byte) random.nextInt(MONITORENTER);
                    case 1 -> changed[at] = bytes[start + random.nextInt(size)];
                    case 2 -> changed[at] += (random.nextInt(9) - 4) * (random.nextBoolean() ? 1 : 4);
                    case 3 -> changed[at] ^= 1 << random.nextInt(8);
                    default -> {
                        changed[at] = bytes[at + 1];
                        changed[at + 1] = bytes[at];
                    }
                }
            }
            return changed;
        }

        /** Fuel cannot end a cycle of handlers. */
        boolean hasOnlyForwardHandlers(byte[] mutant) {
            ByteBuffer code = ByteBuffer.wrap(mutant);
            int table = start + 8 + code.getInt(start + 4);
            for (int row = 0; row < code.getChar(table); row++) {
                if (code.getChar(table + 8 * row + 6) < code.getChar(table + 8 * row + 4)) return false;
            }
            return true;
        }
    }

    static Class<?> linked(byte[] bytes) {
        Class<?> type = new BytesLoader().define(null, bytes);
        type.getDeclaredMethods();
        return type;
    }

    static long runHot(byte[] bytes) throws Exception {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(bytes).accept(new Fuel(writer), 0);
        var operator = (LongBinaryOperator) linked(writer.toByteArray()).getConstructor().newInstance();
        long digest = 0;
        for (int round = 0; round < 40; round++) {
            Fuel.left = 50;
            try {
                digest = 31 * digest + operator.applyAsLong(round * 0x9E3779B97F4A7C15L >> round, round - 9);
            } catch (Throwable thrown) {
                digest = 31 * digest + thrown.getClass().getName().hashCode();
            }
        }
        return digest;
    }

    public static void main(String[] args) throws Exception {
        List<Subject> subjects = new ArrayList<>();
        for (Class<?> type : List.of(Arithmetic.class, Heap.class, Handlers.class)) {
            for (int version : List.of(V1_5, V11)) subjects.add(Subject.of(type, version));
        }
        subjects.add(Subject.of(OldOperators.subroutines()));
        subjects.add(Subject.of(OldOperators.monitors()));
        for (Subject subject : subjects) show("unchanged", runHot(subject.bytes));

        int first = args.length > 0 ? Integer.parseInt(args[0]) : 0;
        int count = args.length > 0 ? Integer.parseInt(args[1]) : 2000;
        for (int seed = first; seed < first + count; seed++) {
            Subject subject = subjects.get(seed % subjects.size());
            byte[] mutant = subject.mutant(new Random(seed * 0x9E3779B97F4A7C15L));
            try {
                linked(mutant);
            } catch (LinkageError refused) {
                continue;
            }
            try {
                show("mutant " + seed, subject.hasOnlyForwardHandlers(mutant) ? runHot(mutant) : "accepted");
            } catch (RuntimeException | LinkageError damagedByRewriting) {
                show("mutant " + seed, "accepted");
            }
        }
    }
}
