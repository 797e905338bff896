#pragma once

#include <jni.h>

#include <cstdio>
#include <string>

namespace jni_tests {

template <class Number>
std::string text(Number value) {
    return std::to_string(value);
}

inline std::string text(const std::string& value) { return value; }

/// What Java's `String.valueOf` makes of the object.
inline std::string describe(JNIEnv* env, jobject object) {
    const jclass strings = env->FindClass("java/lang/String");
    const jmethodID value_of = env->GetStaticMethodID(strings, "valueOf", "(Ljava/lang/Object;)Ljava/lang/String;");
    const auto string = static_cast<jstring>(env->CallStaticObjectMethod(strings, value_of, object));
    const char* letters = env->GetStringUTFChars(string, nullptr);
    std::string copy = letters;
    env->ReleaseStringUTFChars(string, letters);
    env->DeleteLocalRef(string);
    env->DeleteLocalRef(strings);
    return copy;
}

/// Clears the pending exception and names its class.
inline std::string take_exception(JNIEnv* env) {
    const jthrowable thrown = env->ExceptionOccurred();
    env->ExceptionClear();
    return thrown == nullptr ? "no exception" : describe(env, env->GetObjectClass(thrown));
}

inline void collect(JNIEnv* env) {
    const jclass system = env->FindClass("java/lang/System");
    env->CallStaticVoidMethod(system, env->GetStaticMethodID(system, "gc", "()V"));
    env->DeleteLocalRef(system);
}

/// Prints a line as support.Report does. The braces evaluate the values in order, under any compiler.
struct show {
    template <class... Values>
    explicit show(const std::string& label, const Values&... values) {
        std::puts(((label + ':') + ... + (' ' + text(values))).c_str());
        std::fflush(stdout);
    }
};

}  // namespace jni_tests

/// Applies a macro to each primitive type's name in JNI's functions, its C type and its descriptor.
#define FOR_EACH_PRIMITIVE(APPLY) \
    APPLY(Boolean, jboolean, "Z") \
    APPLY(Byte, jbyte, "B")       \
    APPLY(Char, jchar, "C")       \
    APPLY(Short, jshort, "S")     \
    APPLY(Int, jint, "I")         \
    APPLY(Long, jlong, "J")       \
    APPLY(Float, jfloat, "F")     \
    APPLY(Double, jdouble, "D")
