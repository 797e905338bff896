// The natives of jni.FloatModes.

#include <xmmintrin.h>

#include <cfenv>
#include <thread>

#include "show.hpp"

namespace jni_tests {
namespace {

constexpr unsigned control_bits = 0xFFC0;

void enter_mode(jint mode) {
    constexpr unsigned no_subnormals = 0x8040;
    if (mode == 0) _mm_setcsr(_mm_getcsr() | no_subnormals);
    if (mode == 1) std::fesetround(FE_DOWNWARD);
    if (mode == 2) ::feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
}

/// Returns whether the mode outlasts the call.
bool run_in_mode(JNIEnv* env, jint mode, jobject action) {
    const jmethodID run = env->GetMethodID(env->GetObjectClass(action), "run", "()V");
    enter_mode(mode);
    const unsigned before = _mm_getcsr();
    env->CallVoidMethod(action, run);
    const unsigned after = _mm_getcsr();
    std::fesetenv(FE_DFL_ENV);
    return (before & control_bits) == (after & control_bits);
}

}  // namespace

extern "C" {

JNIEXPORT void Java_jni_FloatModes_leaveIn(JNIEnv*, jclass, jint mode) { enter_mode(mode); }

JNIEXPORT jboolean Java_jni_FloatModes_callBack(JNIEnv* env, jclass, jint mode, jobject action) {
    return run_in_mode(env, mode, action);
}

JNIEXPORT void Java_jni_FloatModes_callAttached(JNIEnv* env, jclass, jint mode, jobject action) {
    JavaVM* vm = nullptr;
    env->GetJavaVM(&vm);
    const jobject shared = env->NewGlobalRef(action);
    std::thread{[&] {
        void* attached = nullptr;
        enter_mode(mode);
        vm->AttachCurrentThread(&attached, nullptr);
        run_in_mode(static_cast<JNIEnv*>(attached), mode, shared);
        vm->DetachCurrentThread();
    }}.join();
    env->DeleteGlobalRef(shared);
}

}  // extern "C"
}  // namespace jni_tests
