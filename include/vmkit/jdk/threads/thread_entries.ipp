#pragma once

#include <sched.h>
#include <unistd.h>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/threads/os_thread.hpp>
#include <vmkit/jdk/threads/parking.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/jdk/threads/thread_list.hpp>
#include <vmkit/runtime/cancellation/stop_and_suspend.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/threads/handshake.hpp>
#include <vmkit/runtime/threads/java_thread.hpp>

// The natives of java.lang.Thread.
namespace vmkit::jdk {

VMKIT_JVM_ENTRY void JVM_StartThread(JNIEnv* env, jobject java_thread) {
    enter_vm<void>(env, [&](thread& self) { start_thread(self, target_of(java_thread)); });
}

/// Returns whether an OS thread is running that Thread, and so has had `operation` done in a handshake.
inline bool with_running_thread(thread& self, jobject java_thread, function_ref<void(thread&)> operation) {
    const auto find = [&]() -> thread* {
        const object* const wanted = target_of(java_thread);
        const thread_control* const control = control_of(self, wanted);
        thread* const owner = control != nullptr ? control->owner.load() : nullptr;
        return owner != nullptr && observe_java_thread(*owner) == wanted ? owner : nullptr;
    };
    bool was_found = false;
    find_and_handshake(self.vm, find, [&](thread& target) {
        was_found = true;
        operation(target);
    });
    return was_found;
}

inline void refuse_if_of_continuation(thread& self, jobject java_thread, std::string_view method) {
    const thread_control* const control = control_of(self, target_of(java_thread));
    if (control == nullptr || control->owner.load() != nullptr) return;
    throw_new(self, "java/lang/UnsupportedOperationException",
              formatted("vmkit does not implement Thread.{} for a continuation's own Thread", method));
}

VMKIT_JVM_ENTRY void JVM_StopThread(JNIEnv* env, jobject java_thread, jobject throwable) {
    enter_vm<void>(env, [&](thread& self) {
        require_non_null(self, target_of(throwable));
        if (target_of(java_thread) == self.java_thread) throw_object(self, target_of(throwable));
        if (with_running_thread(self, java_thread, [&](thread& target) { stop_thread(target, target_of(throwable)); }))
            return;
        refuse_if_of_continuation(self, java_thread, "stop");
        set_field(self, target_of(java_thread), "stillborn", std::int32_t{true});
    });
}

VMKIT_JVM_ENTRY void JVM_SuspendThread(JNIEnv* env, jobject java_thread) {
    enter_vm<void>(env, [&](thread& self) {
        if (!with_running_thread(self, java_thread, [](thread& target) { suspend_thread(target); }))
            refuse_if_of_continuation(self, java_thread, "suspend");
    });
}

VMKIT_JVM_ENTRY void JVM_ResumeThread(JNIEnv* env, jobject java_thread) {
    enter_vm<void>(env, [&](thread& self) {
        with_running_thread(self, java_thread, [](thread& target) { resume_thread(target); });
    });
}

/// Java keeps the number. Linux lets no ordinary process raise a priority again, so the scheduler is not told.
VMKIT_JVM_ENTRY void JVM_SetThreadPriority(JNIEnv*, jobject, jint) {}

VMKIT_JVM_ENTRY void JVM_Yield(JNIEnv*, jclass) { ::sched_yield(); }

VMKIT_JVM_ENTRY void JVM_Sleep(JNIEnv* env, jclass, jlong milliseconds) {
    enter_vm<void>(env, [&](thread& self) { sleep(self, milliseconds); });
}

VMKIT_JVM_ENTRY jobject JVM_CurrentThread(JNIEnv* env, jclass) {
    return enter_vm<jobject>(env, [](thread& self) { return self.java_thread; });
}

VMKIT_JVM_ENTRY void JVM_Interrupt(JNIEnv* env, jobject java_thread) {
    enter_vm<void>(env, [&](thread& self) { wake_interrupted(self, target_of(java_thread)); });
}

/// Only the earlier updates of 17 call this. The later ones read the same field in Java.
VMKIT_JVM_ENTRY jboolean JVM_IsThreadAlive(JNIEnv* env, jobject java_thread) {
    return enter_vm<jboolean>(env, [&](thread& self) { return control_of(self, target_of(java_thread)) != nullptr; });
}

VMKIT_JVM_ENTRY jboolean JVM_HoldsLock(JNIEnv* env, jclass, jobject target) {
    return enter_vm<jboolean>(
        env, [&](thread& self) { return holds_monitor(self, require_non_null(self, target_of(target))); });
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetAllThreads(JNIEnv* env, jclass) { return enter_vm<jobjectArray>(env, all_threads); }

VMKIT_JVM_ENTRY jobjectArray JVM_DumpThreads(JNIEnv* env, jclass, jobjectArray threads) {
    return enter_vm<jobjectArray>(env, [&](thread& self) { return stack_traces_of(self, target_of(threads)); });
}

VMKIT_JVM_ENTRY void JVM_SetNativeThreadName(JNIEnv* env, jobject java_thread, jstring name) {
    enter_vm<void>(env, [&](thread& self) {
        // The first thread's name is also the process's.
        if (target_of(java_thread) != self.java_thread || ::gettid() == ::getpid()) return;
        name_os_thread(text_of(self, target_of(name)));
    });
}

}  // namespace vmkit::jdk
