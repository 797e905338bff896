#pragma once

#include <dlfcn.h>
#include <jni.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace micro {

/// Boots any libjvm.so on this thread.
inline JNIEnv* start_jvm(const std::string& library, std::vector<std::string> flags) {
    void* const handle = ::dlopen(library.c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* const entry = handle == nullptr ? nullptr : ::dlsym(handle, "JNI_CreateJavaVM");
    if (entry == nullptr) throw std::runtime_error{::dlerror()};

    std::vector<JavaVMOption> options;
    for (std::string& flag : flags) options.push_back({flag.data(), nullptr});
    JavaVMInitArgs arguments{JNI_VERSION_10, static_cast<jint>(options.size()), options.data(), JNI_FALSE};
    JavaVM* vm = nullptr;
    void* env = nullptr;
    if (reinterpret_cast<decltype(&JNI_CreateJavaVM)>(entry)(&vm, &env, &arguments) != JNI_OK) {
        throw std::runtime_error{library + " did not start"};
    }
    return static_cast<JNIEnv*>(env);
}

}  // namespace micro
