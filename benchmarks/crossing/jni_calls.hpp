#pragma once

#include <jni.h>

#include <string>

#include "timing.hpp"

/// The calls of on_vmkit.cpp through JNI, each handed to a function like `time_rounds`. They check for no exception.
namespace crossing {

inline std::string copy_text(JNIEnv* env, jstring string) {
    const char* const letters = env->GetStringUTFChars(string, nullptr);
    std::string text = letters;
    env->ReleaseStringUTFChars(string, letters);
    return text;
}

void time_calls_to_java(JNIEnv* env, jclass type, auto time_rounds) {
    const auto time_steps = [&](const char* name, auto step) { time_rounds(name, repeating(step)); };
    jobject receiver = env->NewGlobalRef(env->NewObject(type, env->GetMethodID(type, "<init>", "()V")));
    const std::string text = sample_text;

    jmethodID add = env->GetStaticMethodID(type, "add", "(II)I");
    jmethodID next = env->GetMethodID(type, "next", "(I)I");
    jmethodID self = env->GetMethodID(type, "self", "()LCrossing;");
    jmethodID same = env->GetStaticMethodID(type, "same", "(Ljava/lang/String;)Ljava/lang/String;");
    time_steps("C++ to Java: static", [&](int total) { return env->CallStaticIntMethod(type, add, total, 1); });
    time_steps("C++ to Java: virtual", [&](int total) { return env->CallIntMethod(receiver, next, total); });
    time_steps("C++ to Java: object result", [&](int total) {
        jobject result = env->CallObjectMethod(receiver, self);
        env->DeleteLocalRef(result);
        return total + (result != nullptr);
    });
    time_steps("C++ to Java: string both ways", [&](int total) {
        jstring given = env->NewStringUTF(text.c_str());
        auto* const result = static_cast<jstring>(env->CallStaticObjectMethod(type, same, given));
        const bool is_same = copy_text(env, result) == text;
        env->DeleteLocalRef(result);
        env->DeleteLocalRef(given);
        return total + is_same;
    });
}

void time_calls_from_java(JNIEnv* env, jclass type, auto time_rounds) {
    const auto bind = [&](std::string name, std::string descriptor, auto* function) {
        const JNINativeMethod binding{name.data(), descriptor.data(), reinterpret_cast<void*>(function)};
        env->RegisterNatives(type, &binding, 1);
    };
    bind("nativeAdd", "(II)I", +[](JNIEnv*, jclass, jint a, jint b) { return a + b; });
    bind("nativeNext", "(I)I", +[](JNIEnv*, jobject, jint number) { return number + 1; });
    bind(
        "nativeLength", "(Ljava/lang/String;)I",
        +[](JNIEnv* own, jclass, jstring given) { return static_cast<jint>(copy_text(own, given).size()); });

    const auto loop = [&](const char* name) {
        return [=, id = env->GetStaticMethodID(type, name, "(I)I")](int count) {
            return env->CallStaticIntMethod(type, id, count);
        };
    };
    time_rounds("Java to C++: static", loop("callStatic"));
    time_rounds("Java to C++: with receiver", loop("callInstance"));
    time_rounds("Java to C++: string argument", loop("callWithString"));
}

}  // namespace crossing
