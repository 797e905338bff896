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

/// Defines JNI's invocation interface over one or more `vmkit::vm<...>`, which makes a shared library a drop-in
/// libjvm.so. It runs the one that -XX:Composition names as it is spelt here, or else the first in which the heap fits.
#define VMKIT_EXPORT_JVM(...)                                                                            \
    extern "C" JNIEXPORT jint JNI_CreateJavaVM(JavaVM** created, void** env, void* arguments) {          \
        return ::vmkit::jdk::create_java_vm(created, env, arguments,                                     \
                                            {::vmkit::jdk::compositions_of<__VA_ARGS__>, #__VA_ARGS__}); \
    }                                                                                                    \
    extern "C" JNIEXPORT jint JNI_GetDefaultJavaVMInitArgs(void* arguments) {                            \
        return ::vmkit::jdk::get_default_init_args(arguments);                                           \
    }                                                                                                    \
    extern "C" JNIEXPORT jint JNI_GetCreatedJavaVMs(JavaVM** buffer, jsize capacity, jsize* count) {     \
        return ::vmkit::jdk::get_created_java_vms(buffer, capacity, count);                              \
    }

/// Declares a type for VMKIT_EXPORT_JVM, whose VM is compiled in another file by VMKIT_DEFINE_COMPOSITION.
#define VMKIT_EXTERN_COMPOSITION(name)                                \
    struct name {                                                     \
        static ::vmkit::runtime& assemble(::vmkit::options settings); \
        static std::string describe();                                \
    };

#define VMKIT_DEFINE_COMPOSITION(name, ...)                                                                            \
    VMKIT_EXTERN_COMPOSITION(name)                                                                                     \
    ::vmkit::runtime& name::assemble(::vmkit::options settings) { return __VA_ARGS__::assemble(std::move(settings)); } \
    std::string name::describe() { return __VA_ARGS__::describe(); }
