// The natives of jni.Data: arrays, strings, critical sections and direct buffers.

#include <array>

#include "show.hpp"

namespace jni_tests {
namespace {

std::array<char, 8> native_memory{1, 2, 3, 4, 5, 6, 7, 8};

template <class Unit>
std::string units(const Unit* start, std::size_t count) {
    std::string list = "[";
    for (std::size_t i = 0; i < count; ++i) list += (i == 0 ? "" : " ") + text(start[i]);
    return list + ']';
}

}  // namespace

#define MAKE_ARRAY(Name, Type, descriptor)                              \
    {                                                                   \
        const Type##Array array = env->New##Name##Array(5);             \
        std::array<Type, 2> region{1, 1};                               \
        env->Set##Name##ArrayRegion(array, 1, 2, region.data());        \
        auto* elements = env->Get##Name##ArrayElements(array, nullptr); \
        elements[4] = elements[1];                                      \
        env->Release##Name##ArrayElements(array, elements, JNI_COMMIT); \
        collect(env);                                                   \
        elements[1] = 0;                                                \
        env->Release##Name##ArrayElements(array, elements, 0);          \
        env->Get##Name##ArrayRegion(array, 3, 2, region.data());        \
        env->Get##Name##ArrayRegion(array, 4, 2, region.data());        \
        show{#Name, units(region.data(), 2), take_exception(env)};      \
        env->SetObjectArrayElement(all, made++, array);                 \
    }

extern "C" {

JNIEXPORT jobjectArray Java_jni_Data_makeArrays(JNIEnv* env, jclass) {
    env->EnsureLocalCapacity(40);
    const jobjectArray all =
        env->NewObjectArray(9, env->FindClass("java/io/Serializable"), env->NewStringUTF("initial"));
    jsize made = 0;
    FOR_EACH_PRIMITIVE(MAKE_ARRAY)
    show{"last", env->GetArrayLength(all), describe(env, env->GetObjectArrayElement(all, made))};
    show{"past the end", env->GetObjectArrayElement(all, 9) == nullptr, take_exception(env)};
    env->SetObjectArrayElement(all, 0, env->AllocObject(env->FindClass("java/lang/Object")));
    show{"wrong type", take_exception(env)};
    show{"negative length", env->NewIntArray(-1) == nullptr, take_exception(env)};
    return all;
}

JNIEXPORT jobjectArray Java_jni_Data_copyString(JNIEnv* env, jclass, jstring string) {
    const jsize length = env->GetStringLength(string);
    const jobjectArray copies = env->NewObjectArray(2, env->GetObjectClass(string), nullptr);
    const jchar* wide = env->GetStringChars(string, nullptr);
    const char* utf = env->GetStringUTFChars(string, nullptr);
    collect(env);
    show{"units", units(wide, length), units(utf, env->GetStringUTFLength(string) + 1)};
    env->SetObjectArrayElement(copies, 0, env->NewString(wide, length));
    env->SetObjectArrayElement(copies, 1, env->NewStringUTF(utf));
    env->ReleaseStringChars(string, wide);
    env->ReleaseStringUTFChars(string, utf);

    const jchar* critical = env->GetStringCritical(string, nullptr);
    const std::string seen = units(critical, length);
    env->ReleaseStringCritical(string, critical);
    show{"  critical", seen};

    std::array<jchar, 2> wide_region{};
    std::array<char, 7> utf_region{};
    env->GetStringRegion(string, 1, 2, wide_region.data());
    show{"  region", take_exception(env), units(wide_region.data(), 2)};
    env->GetStringUTFRegion(string, 1, 2, utf_region.data());
    show{"  UTF region", take_exception(env), units(utf_region.data(), 7)};
    return copies;
}

JNIEXPORT void Java_jni_Data_showUnconstructedString(JNIEnv* env, jclass) {
    const auto string = static_cast<jstring>(env->AllocObject(env->FindClass("java/lang/String")));
    show{"unconstructed", env->GetStringLength(string), env->GetStringUTFLength(string),
         env->GetStringChars(string, nullptr) == nullptr, env->GetStringUTFChars(string, nullptr) == nullptr};
    jchar unit = 0;
    env->GetStringRegion(string, 0, 1, &unit);
    show{"  region", take_exception(env)};
}

/// Holds two critical sections at once.
JNIEXPORT void Java_jni_Data_addPrefixSums(JNIEnv* env, jclass, jintArray from, jlongArray to) {
    const jsize length = env->GetArrayLength(from);
    auto* source = static_cast<jint*>(env->GetPrimitiveArrayCritical(from, nullptr));
    auto* target = static_cast<jlong*>(env->GetPrimitiveArrayCritical(to, nullptr));
    jlong sum = 0;
    for (jsize i = 0; i < length; ++i) target[i] += sum += source[i];
    env->ReleasePrimitiveArrayCritical(to, target, 0);
    env->ReleasePrimitiveArrayCritical(from, source, JNI_ABORT);
}

JNIEXPORT jobject Java_jni_Data_wrapNativeMemory(JNIEnv* env, jclass) {
    return env->NewDirectByteBuffer(native_memory.data(), native_memory.size());
}

JNIEXPORT void Java_jni_Data_showBuffer(JNIEnv* env, jclass, jobject buffer) {
    const auto* address = static_cast<const char*>(env->GetDirectBufferAddress(buffer));
    const jlong capacity = env->GetDirectBufferCapacity(buffer);
    show{"buffer", capacity, address == nullptr ? "no address" : units(address, capacity)};
}

}  // extern "C"
}  // namespace jni_tests
