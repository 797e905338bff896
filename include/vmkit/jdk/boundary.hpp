#pragma once

#include <jni.h>

#include <type_traits>

#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

/// Starts the definition, in an .ipp file, of a function that the JDK's libraries import from libjvm.so.
#define VMKIT_JVM_ENTRY extern "C" [[gnu::visibility("default"), gnu::used]] VMKIT_DECL

namespace vmkit::jdk {

inline JNIEnv* env_of(thread& self) { return pointer_at<JNIEnv>(address_of(&self.jni_functions)); }

inline thread& thread_of(JNIEnv* env) {
    return *pointer_at<thread>(address_of(env) - offset_of(&thread::jni_functions));
}

/// A JNI reference is the address of a cell. A weak one has this added, since reading it takes the collector's barrier.
constexpr address weak_handle_tag = 1;

inline bool is_weak(jobject handle) { return (address_of(handle) & weak_handle_tag) != 0; }
inline root_cell* cell_of(jobject handle) { return pointer_at<root_cell>(address_of(handle) & ~weak_handle_tag); }

/// The object behind a JNI reference of any kind. The thread is running.
inline object* target_of(jobject handle) {
    if (is_weak(handle)) [[unlikely]] {
        return load_weak_root(*thread::current(), *cell_of(handle));
    }
    return handle == nullptr ? nullptr : *cell_of(handle);
}

inline java_class& class_of_handle(const thread& self, jobject mirror) {
    return class_of_mirror(self, target_of(mirror));
}

/// A new local JNI reference. Never collects.
template <class Handle = jobject>
Handle local_handle(thread& self, object* target) {
    return target == nullptr ? nullptr : reinterpret_cast<Handle>(self.handles->add(target));
}

/// The one way from native code into the VM. Runs `body(self)`, and turns an `object*` that it returns into a local
/// reference. If it throws, the exception is left pending and the result is zero.
template <class Result, class Body>
Result enter_vm(JNIEnv* env, Body body) noexcept {
    thread& self = thread_of(env);
    const running_scope running{self};
    try {
        if constexpr (std::is_same_v<decltype(body(self)), object*>) {
            return local_handle<Result>(self, body(self));
        } else {
            return static_cast<Result>(body(self));
        }
    } catch (...) {
        make_exception_pending(self);
        return Result();
    }
}

}  // namespace vmkit::jdk
