#pragma once

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include <vmkit/jdk/jni/functions.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/lang/throwables.hpp>
#include <vmkit/jdk/stack/stack_traces.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::jdk::jni {

/// Needs no transition: a collection may move the exception, but never changes whether there is one.
inline jboolean has_pending_exception(JNIEnv* env) {
    return std::atomic_ref{thread_of(env).exception}.load(std::memory_order_relaxed) != nullptr;
}

inline jint throw_existing(JNIEnv* env, jthrowable throwable) {
    return enter_for_status(env, [&](thread& self) { self.exception = require_non_null(self, target_of(throwable)); });
}

inline jint throw_with_message(JNIEnv* env, jclass type, const char* message) {
    return enter_for_status(env, [&](thread& self) {
        object* const text = message == nullptr ? nullptr : new_string(self, message);
        self.exception = construct_throwable(self, class_of_handle(self, type), text);
    });
}

inline void describe_pending_exception(thread& self) {
    if (self.exception == nullptr) return;
    const bool is_silent = exception_is(self, "java/lang/ThreadDeath");
    const rooted pending{self, take_exception(self)};
    if (is_silent) return;

    std::fputs("Exception ", stderr);
    if (const object* name = self.java_thread ? get_field(self, self.java_thread, "name").reference() : nullptr) {
        std::fprintf(stderr, "in thread \"%s\" ", modified_utf8::to_utf8(text_of(self, name)).c_str());
    }
    try {
        call_virtual(self, "java/lang/Throwable", "printStackTrace", "()V", {pending});
    } catch (const java_exception&) {
        take_exception(self);
        std::fputs(describe_throwable(self, pending).c_str(), stderr);
    }
}

[[noreturn]] inline void fatal_error(JNIEnv* env, const char* message) {
    std::printf("FATAL ERROR in native method: %s\n", message);
    std::fflush(stdout);
    if (const auto hook = thread_of(env).vm.settings.hooks.abort) hook();
    std::abort();
}

VMKIT_DECL void add_exception_functions(function_table& table) {
    table.Throw = throw_existing;
    table.ThrowNew = throw_with_message;
    table.ExceptionCheck = has_pending_exception;
    table.ExceptionOccurred = [](JNIEnv* env) -> jthrowable {
        if (!has_pending_exception(env)) return nullptr;
        return enter_vm<jthrowable>(env, [](thread& self) { return self.exception; });
    };
    table.ExceptionDescribe = [](JNIEnv* env) { enter_vm<void>(env, describe_pending_exception); };
    table.ExceptionClear = [](JNIEnv* env) { enter_vm<void>(env, [](thread& self) { self.exception = nullptr; }); };
    table.FatalError = fatal_error;
}

}  // namespace vmkit::jdk::jni
