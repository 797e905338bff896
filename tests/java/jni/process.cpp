// The natives of jni.CriticalSections, jni.FindRestricted and launcher.Fatal.

#include <dlfcn.h>

#include <atomic>
#include <cstdlib>
#include <thread>

#include "show.hpp"

namespace jni_tests {
namespace {

std::atomic<bool> is_held{false};

}  // namespace

extern "C" {

/// Stays in a critical section until `letGo`, and then writes through its pointer and that of a nested one.
JNIEXPORT void Java_jni_CriticalSections_hold(JNIEnv* env, jclass, jintArray array) {
    auto* outer = static_cast<jint*>(env->GetPrimitiveArrayCritical(array, nullptr));
    is_held = true;
    while (is_held) std::this_thread::sleep_for(std::chrono::milliseconds{1});
    auto* inner = static_cast<jint*>(env->GetPrimitiveArrayCritical(array, nullptr));
    outer[0] = 1;
    inner[1] = 2;
    env->ReleasePrimitiveArrayCritical(array, inner, 0);
    env->ReleasePrimitiveArrayCritical(array, outer, 0);
}

JNIEXPORT jboolean Java_jni_CriticalSections_isHeld(JNIEnv*, jclass) { return is_held; }

JNIEXPORT void Java_jni_CriticalSections_letGo(JNIEnv*, jclass) { is_held = false; }

JNIEXPORT void Java_jni_CriticalSections_reportAtExit(JNIEnv*, jclass) {
    std::atexit([] {
        auto* const created =
            reinterpret_cast<decltype(&JNI_GetCreatedJavaVMs)>(dlsym(RTLD_DEFAULT, "JNI_GetCreatedJavaVMs"));
        JavaVM* vm = nullptr;
        jsize count = 0;
        void* env = nullptr;
        show{"exit handler; still held", is_held.load()};
        show{"  the VM", created(&vm, 1, &count), count, vm->AttachCurrentThread(&env, nullptr),
             vm->DetachCurrentThread()};
    });
}

JNIEXPORT void Java_launcher_Fatal_giveUp(JNIEnv* env, jclass) { env->FatalError("the native code gives up"); }

JNIEXPORT jint Java_launcher_Fatal_recurse(JNIEnv* env, jclass type, jint depth) {
    const volatile jint kept_on_stack = depth;
    return depth == 0 ? 0 : Java_launcher_Fatal_recurse(env, type, depth - 1) + kept_on_stack;
}

JNIEXPORT jclass Java_jni_FindRestricted_find(JNIEnv* env, jclass, jstring name) {
    const char* letters = env->GetStringUTFChars(name, nullptr);
    const jclass found = env->FindClass(letters);
    env->ReleaseStringUTFChars(name, letters);
    return found;
}

}  // extern "C"
}  // namespace jni_tests
