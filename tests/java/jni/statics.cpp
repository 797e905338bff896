// The natives of jni.Statics.

#include <thread>

#include "show.hpp"

namespace jni_tests {

extern "C" {

JNIEXPORT void Java_jni_Statics_readInherited(JNIEnv* env, jclass, jclass heir) {
    show{"constants", env->GetStaticLongField(heir, env->GetStaticFieldID(heir, "LIMIT", "J")),
         env->GetStaticDoubleField(heir, env->GetStaticFieldID(heir, "RATE", "D")),
         describe(env, env->GetStaticObjectField(heir, env->GetStaticFieldID(heir, "TITLE", "Ljava/lang/String;")))};
    show{"behind an instance field", env->GetStaticIntField(heir, env->GetStaticFieldID(heir, "hidden", "I"))};
    show{"method", env->CallStaticIntMethod(heir, env->GetStaticMethodID(heir, "inherited", "()I"))};
    show{"an interface's method", env->GetStaticMethodID(heir, "kept", "()I") == nullptr, take_exception(env)};
}

JNIEXPORT jint Java_jni_Statics_askFromAnotherThread(JNIEnv* env, jclass, jclass asked) {
    JavaVM* vm = nullptr;
    env->GetJavaVM(&vm);
    const auto shared = static_cast<jclass>(env->NewGlobalRef(asked));
    const jmethodID answer = env->GetStaticMethodID(asked, "answer", "()I");
    jint result = 0;
    // HotSpot's CallStaticIntMethodV, which JNIEnv::CallStaticIntMethod uses, would wait for the initialiser.
    std::thread{[&] {
        void* attached = nullptr;
        vm->AttachCurrentThread(&attached, nullptr);
        result = static_cast<JNIEnv*>(attached)->CallStaticIntMethodA(shared, answer, nullptr);
        vm->DetachCurrentThread();
    }}.join();
    env->DeleteGlobalRef(shared);
    return result;
}

}  // extern "C"
}  // namespace jni_tests
