// The natives of jni.NativeThreads: attaching, detaching and monitors.

#include <thread>

#include "show.hpp"

namespace jni_tests {
namespace {

void run(JNIEnv* env, jobject action) {
    env->CallVoidMethod(action, env->GetMethodID(env->GetObjectClass(action), "run", "()V"));
}

void attach_and_run(JavaVM* vm, jobject action, jobject group, bool daemon) {
    void* attached = nullptr;
    void* again = nullptr;
    show{"before attaching", vm->GetEnv(&attached, JNI_VERSION_1_8), vm->DetachCurrentThread()};
    std::string name = "native";
    JavaVMAttachArgs arguments{JNI_VERSION_1_8, name.data(), group};
    show{"attach",
         daemon ? vm->AttachCurrentThreadAsDaemon(&attached, nullptr) : vm->AttachCurrentThread(&attached, &arguments),
         vm->AttachCurrentThread(&again, nullptr), again == attached, vm->GetEnv(&again, 0x7fff)};
    auto* env = static_cast<JNIEnv*>(attached);
    show{"the system loader finds", describe(env, env->FindClass("jni/NativeThreads"))};
    run(env, action);
    env->MonitorEnter(action);  // Detaching releases it.
    show{"detach", vm->DetachCurrentThread(), vm->GetEnv(&attached, JNI_VERSION_1_8)};
}

}  // namespace

extern "C" {

JNIEXPORT void Java_jni_NativeThreads_runAttached(JNIEnv* env, jclass, jobject action, jobject group, jboolean daemon) {
    JavaVM* vm = nullptr;
    show{"GetJavaVM", env->GetJavaVM(&vm)};
    show{"detach with Java frames", vm->DetachCurrentThread()};
    const jobject shared_action = env->NewGlobalRef(action);
    const jobject shared_group = env->NewGlobalRef(group);
    std::thread{attach_and_run, vm, shared_action, shared_group, daemon != 0}.join();
    env->DeleteGlobalRef(shared_action);
    env->DeleteGlobalRef(shared_group);
}

JNIEXPORT jint Java_jni_NativeThreads_enter(JNIEnv* env, jclass, jobject lock) { return env->MonitorEnter(lock); }

JNIEXPORT jint Java_jni_NativeThreads_exit(JNIEnv* env, jclass, jobject lock) { return env->MonitorExit(lock); }

JNIEXPORT void Java_jni_NativeThreads_runLocked(JNIEnv* env, jclass, jobject action) { run(env, action); }

}  // extern "C"
}  // namespace jni_tests
