// The natives of jni.Binding: JNI_OnLoad, mangled names and RegisterNatives.

#include "show.hpp"

namespace jni_tests {
namespace {

jint twice(JNIEnv*, jclass, jint value) { return 2 * value; }

jint thrice(JNIEnv*, jclass, jint value) { return 3 * value; }

jint bind(JNIEnv* env, jclass type, std::string name, jint (*function)(JNIEnv*, jclass, jint)) {
    std::string descriptor = "(I)I";
    const JNINativeMethod method{name.data(), descriptor.data(), reinterpret_cast<void*>(function)};
    return env->RegisterNatives(type, &method, 1);
}

}  // namespace

extern "C" {

JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void*) {
    JNIEnv* env = nullptr;
    show{"JNI_OnLoad", vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_8), env->GetVersion()};
    // Here FindClass asks the loader of the class that loads the library.
    bind(env, env->FindClass("jni/Binding$Registered"), "scale", twice);
    return JNI_VERSION_10;
}

JNIEXPORT void Java_jni_Binding_rebind(JNIEnv* env, jclass, jclass type) {
    show{"rebind", bind(env, type, "scale", thrice)};
    show{"missing method", bind(env, type, "missing", thrice), take_exception(env)};
    show{"method that is not native", bind(env, type, "plain", thrice), take_exception(env)};
}

JNIEXPORT jint Java_jni_Binding_unbind(JNIEnv* env, jclass, jclass type) { return env->UnregisterNatives(type); }

JNIEXPORT jint Java_jni_Binding_overloaded__(JNIEnv*, jclass) { return 1; }

JNIEXPORT jint Java_jni_Binding_overloaded___3ILjava_lang_String_2(JNIEnv*, jclass, jintArray, jstring) { return 2; }

JNIEXPORT jint Java_jni_Binding_under_1score_000e9(JNIEnv*, jclass) { return 3; }

JNIEXPORT jint Java_jni_Binding_00024Registered_nested(JNIEnv*, jclass) { return 4; }

}  // extern "C"
}  // namespace jni_tests
