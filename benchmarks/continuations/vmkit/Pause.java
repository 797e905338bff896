final class Pause {
    static native void pause();
}
