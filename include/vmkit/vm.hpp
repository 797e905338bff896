#pragma once

#include <vmkit/compose/basic_vm.hpp>
#include <vmkit/compose/bodies.hpp>
#include <vmkit/embed.hpp>
#include <vmkit/jdk/jni/invocation.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit {

/// A Java virtual machine composed of `Policies`, in any order. An axis that is left out takes its default.
template <class... Policies>
using vm = compose::composed<std::remove_const_t<decltype(compose::defaults)>, Policies...>;

}  // namespace vmkit

/// Defines JNI's invocation interface over a `vmkit::vm<...>`, which makes a shared library a drop-in libjvm.so.
#define VMKIT_EXPORT_JVM(...)                                                                                          \
    extern "C" JNIEXPORT jint JNI_CreateJavaVM(JavaVM** created, void** env, void* arguments) {                        \
        return ::vmkit::jdk::create_java_vm(created, env, arguments, &__VA_ARGS__::assemble, __VA_ARGS__::describe()); \
    }                                                                                                                  \
    extern "C" JNIEXPORT jint JNI_GetDefaultJavaVMInitArgs(void* arguments) {                                          \
        return ::vmkit::jdk::get_default_init_args(arguments);                                                         \
    }                                                                                                                  \
    extern "C" JNIEXPORT jint JNI_GetCreatedJavaVMs(JavaVM** buffer, jsize capacity, jsize* count) {                   \
        return ::vmkit::jdk::get_created_java_vms(buffer, capacity, count);                                            \
    }
