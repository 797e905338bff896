// The natives of jni.References and jni.Exceptions.

#include <vector>

#include "show.hpp"

namespace jni_tests {
extern "C" {

JNIEXPORT void Java_jni_References_globalAndWeak(JNIEnv* env, jclass) {
    const jobject local = env->NewStringUTF("referent");
    const jobject global = env->NewGlobalRef(local);
    const jweak weak = env->NewWeakGlobalRef(local);
    show{"kinds", +env->GetObjectRefType(local), +env->GetObjectRefType(global), +env->GetObjectRefType(weak),
         +env->GetObjectRefType(nullptr)};
    env->DeleteLocalRef(local);
    collect(env);
    const jobject again = env->NewLocalRef(weak);
    show{"held by the global", describe(env, again), env->IsSameObject(weak, global), env->IsSameObject(weak, nullptr)};
    env->DeleteLocalRef(again);
    env->DeleteGlobalRef(global);
    collect(env);
    show{"let go", env->IsSameObject(weak, nullptr), env->NewLocalRef(weak) == nullptr,
         env->NewGlobalRef(weak) == nullptr};
    env->DeleteWeakGlobalRef(weak);
    show{"of null", env->NewGlobalRef(nullptr) == nullptr, env->NewWeakGlobalRef(nullptr) == nullptr};
}

JNIEXPORT jobject Java_jni_References_localFrames(JNIEnv* env, jclass, jobject argument) {
    constexpr int count = 3000;
    show{"capacity", env->PushLocalFrame(4), env->EnsureLocalCapacity(count)};
    std::vector<jobject> strings;
    for (int i = 0; i < count; ++i) strings.push_back(env->NewStringUTF(text(i).c_str()));
    env->PushLocalFrame(4);
    const jweak dropped = env->NewWeakGlobalRef(env->NewStringUTF("dropped"));
    const jobject survivor = env->PopLocalFrame(env->NewStringUTF("survivor"));
    collect(env);
    show{"after a collection",    describe(env, strings.front()), describe(env, strings.back()),
         describe(env, survivor), describe(env, argument),        env->IsSameObject(dropped, nullptr)};
    env->DeleteWeakGlobalRef(dropped);
    return env->PopLocalFrame(strings[1234]);
}

/// Allocates more than the heap holds, which fits only if deleted references let go.
JNIEXPORT jlong Java_jni_References_churn(JNIEnv* env, jclass, jint rounds) {
    jlong total = 0;
    for (jint i = 0; i < rounds; ++i) {
        const jbyteArray block = env->NewByteArray(1 << 20);
        if (block == nullptr) break;
        total += env->GetArrayLength(block);
        env->DeleteLocalRef(block);
    }
    return total;
}

JNIEXPORT void Java_jni_References_leaveLocalBehind(JNIEnv* env, jclass) { env->NewByteArray(1 << 20); }

JNIEXPORT jlong Java_jni_Exceptions_throwNew(JNIEnv* env, jclass, jclass type, jboolean with_message) {
    show{"ThrowNew", env->ThrowNew(type, with_message != 0 ? "from native code" : nullptr), env->ExceptionCheck()};
    return 1;
}

JNIEXPORT jobject Java_jni_Exceptions_runAndRethrow(JNIEnv* env, jclass, jobject action) {
    env->CallVoidMethod(action, env->GetMethodID(env->GetObjectClass(action), "run", "()V"));
    const jthrowable thrown = env->ExceptionOccurred();
    env->ExceptionClear();
    collect(env);
    show{"caught", describe(env, thrown), env->ExceptionCheck()};
    if (thrown != nullptr) env->Throw(thrown);
    return action;
}

JNIEXPORT void Java_jni_Exceptions_runAndDescribe(JNIEnv* env, jclass, jobject action) {
    env->CallVoidMethod(action, env->GetMethodID(env->GetObjectClass(action), "run", "()V"));
    env->ExceptionDescribe();
    show{"pending after ExceptionDescribe", env->ExceptionCheck()};
}

JNIEXPORT jint Java_jni_Exceptions_down(JNIEnv* env, jclass own, jint depth) {
    return env->CallStaticIntMethod(own, env->GetStaticMethodID(own, "up", "(I)I"), depth);
}

JNIEXPORT jboolean Java_jni_References_diesOnceDeleted(JNIEnv* env, jobject receiver, jobject argument) {
    const jweak weak = env->NewWeakGlobalRef(argument);
    env->DeleteLocalRef(argument);
    env->DeleteLocalRef(receiver);
    collect(env);
    return env->IsSameObject(weak, nullptr);
}

}  // extern "C"
}  // namespace jni_tests
