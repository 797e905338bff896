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
#include <vmkit/runtime/locks/monitors.hpp>

// The natives of java.lang.Thread.
namespace vmkit::jdk {

VMKIT_JVM_ENTRY void JVM_StartThread(JNIEnv* env, jobject java_thread) {
    enter_vm<void>(env, [&](thread& self) { start_thread(self, target_of(java_thread)); });
}

VMKIT_JVM_ENTRY void JVM_StopThread(JNIEnv* env, jobject java_thread, jobject throwable) {
    enter_vm<void>(env, [&](thread& self) {
        object* const target = target_of(java_thread);
        if (target == self.java_thread) throw_object(self, require_non_null(self, target_of(throwable)));
        if (control_of(self, target) != nullptr) {
            throw_new(self, "java/lang/UnsupportedOperationException",
                      "vmkit does not implement Thread.stop for another live thread");
        }
        set_field(self, target, "stillborn", std::int32_t{true});
    });
}

VMKIT_JVM_ENTRY void JVM_SuspendThread(JNIEnv* env, jobject java_thread) {
    enter_vm<void>(env, [&](thread& self) {
        if (control_of(self, target_of(java_thread)) == nullptr) return;
        throw_new(self, "java/lang/UnsupportedOperationException", "vmkit does not implement Thread.suspend");
    });
}

/// No thread is ever suspended, and resuming one that is not has no effect. Thread.stop relies on that.
VMKIT_JVM_ENTRY void JVM_ResumeThread(JNIEnv*, jobject) {}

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
