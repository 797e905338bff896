// jni_host LIBJVM OPTION: creates, uses and destroys a VM through the invocation interface alone.

#include <dlfcn.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "show.hpp"

using jni_tests::show;

namespace {

/// More than a thread's stack, which glibc takes it from.
thread_local std::array<volatile char, 3 << 20> host_data;

template <class Function>
Function* find(void* library, const char* name) {
    void* symbol = library == nullptr ? nullptr : dlsym(library, name);
    if (symbol == nullptr) {
        std::fprintf(stderr, "%s\n", dlerror());
        std::exit(1);
    }
    return reinterpret_cast<Function*>(symbol);
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 3) return 2;
    void* library = dlopen(arguments[1], RTLD_NOW | RTLD_GLOBAL);
    auto* defaults = find<decltype(JNI_GetDefaultJavaVMInitArgs)>(library, "JNI_GetDefaultJavaVMInitArgs");
    auto* create = find<decltype(JNI_CreateJavaVM)>(library, "JNI_CreateJavaVM");
    auto* created = find<decltype(JNI_GetCreatedJavaVMs)>(library, "JNI_GetCreatedJavaVMs");

    JavaVM* vm = nullptr;
    JavaVM* listed = nullptr;
    jsize vms = -1;
    show{"before", created(&listed, 1, &vms), vms};

    std::string unknown = "-Xunknown";
    std::string for_hotspot = "-XX:+AdjustStackSizeForTLS";
    host_data.back() = 1;
    std::array<JavaVMOption, 3> options{
        {{arguments[2], nullptr}, {unknown.data(), nullptr}, {for_hotspot.data(), nullptr}}};
    JavaVMInitArgs settings{JNI_VERSION_10, options.size(), options.data(), JNI_TRUE};
    JavaVMInitArgs asked{JNI_VERSION_10, 0, nullptr, JNI_FALSE};
    void* attached = nullptr;
    const jint status = create(&vm, &attached, &settings);
    show{"create", status, defaults(&asked)};
    if (status != JNI_OK) return 1;
    show{"listed", created(&listed, 1, &vms), vms, listed == vm};

    auto* env = static_cast<JNIEnv*>(attached);
    show{"a second VM", create(&listed, &attached, &settings)};
    const jclass program = env->FindClass("lifecycle/LastThread");
    env->CallStaticVoidMethod(program, env->GetStaticMethodID(program, "main", "([Ljava/lang/String;)V"), nullptr);
    const jint detached = vm->DetachCurrentThread();
    show{"destroy", detached, vm->DestroyJavaVM()};
    show{"after", created(&listed, 1, &vms), vms, vm->DetachCurrentThread()};
    show{"survives what jstack sends", std::raise(SIGQUIT)};
    settings.options = nullptr;  // The refusal comes before they are read.
    show{"another VM", create(&listed, &attached, &settings)};
}
