// A loop that does nothing but call a method with no poll of its own still stops for a collection.
// @options -Xbatch -XX:CompileCommand=quiet -XX:CompileCommand=dontinline,compiler.CallingLoop::count
package compiler;

import static support.Report.show;

public class CallingLoop {
    static volatile long turns;
    static volatile boolean isOver;

    static void count() {
        turns++;
    }

    static void spin() {
        while (!isOver) count();
    }

    public static void main(String[] arguments) throws InterruptedException {
        Thread spinner = new Thread(CallingLoop::spin);
        spinner.start();
        while (turns < 300_000) Thread.sleep(1);
        System.gc();
        isOver = true;
        spinner.join();
        show("still spins", spinner.isAlive());
    }
}
