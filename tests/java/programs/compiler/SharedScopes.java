// A thread closes a shared ResourceScope while another reads its memory in a compiled loop.
// @options -Xbatch --add-modules=jdk.incubator.foreign
package compiler;

import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jdk.incubator.foreign.MemoryAccess;
import jdk.incubator.foreign.MemorySegment;
import jdk.incubator.foreign.ResourceScope;
import support.Threads;

public class SharedScopes {
    /** So large that the C library unmaps it when it is freed. */
    static final int SIZE = 64 << 20;
    static final VarHandle INTS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());

    static volatile boolean hasStarted;
    static volatile boolean isOver;

    static long sum(MemorySegment segment, long reads) {
        long sum = 0;
        for (long i = 0; i < reads; i++) sum += MemoryAccess.getByteAtOffset(segment, i & 0xFFF);
        return sum;
    }

    static long sum(ByteBuffer buffer, long reads) {
        long sum = 0;
        for (long i = 0; i < reads; i++) sum += buffer.get((int) i & 0xFFF);
        return sum;
    }

    /** Closing fails while the reader is between its check and its access. */
    static void closeWhenIdle(ResourceScope scope) {
        while (true) {
            try {
                scope.close();
                return;
            } catch (IllegalStateException inUse) {
                Thread.yield();
            }
        }
    }

    static void closeUnderReader(boolean throughBuffer) throws InterruptedException {
        ResourceScope scope = ResourceScope.newSharedScope();
        MemorySegment segment = MemorySegment.allocateNative(SIZE, scope);
        ByteBuffer buffer = segment.asByteBuffer();
        for (int call = 0; call < 6000; call++) {
            if ((throughBuffer ? sum(buffer, 3) : sum(segment, 3)) != 0) throw new AssertionError();
        }
        hasStarted = false;
        Thread reader = Threads.start("reader", () -> {
            try {
                hasStarted = true;
                show("read for ever", throughBuffer ? sum(buffer, Long.MAX_VALUE) : sum(segment, Long.MAX_VALUE));
            } catch (IllegalStateException closed) {
                show("the reader stops", closed.getClass());
            }
        });
        do Thread.sleep(20); while (!hasStarted);
        closeWhenIdle(scope);
        reader.join();
    }

    /** Every ByteBuffer passes through the same methods of the library, with no scope. */
    static void closeBesideOtherAccesses() throws InterruptedException {
        Thread bystander = Threads.start("bystander", () -> {
            ByteBuffer buffer = ByteBuffer.allocateDirect(4096);
            byte[] bytes = new byte[4096];
            while (!isOver) {
                INTS.getAndAdd(buffer, 0, 1);
                buffer.get(0, bytes);
            }
        });
        for (int i = 0; i < 100; i++) {
            ResourceScope.newSharedScope().close();
            Thread.sleep(1);
        }
        isOver = true;
        bystander.join();
        show("unused scopes", "closed");
    }

    public static void main(String[] args) throws Exception {
        closeUnderReader(false);
        closeUnderReader(true);
        closeBesideOtherAccesses();
    }
}
