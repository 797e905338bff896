#pragma once

#include <atomic>
#include <cstdint>

#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/releases/library17.hpp>
#include <vmkit/runtime/threads/thread_control.hpp>

/// The fields of java.lang.Thread that tie it to the VM. Nothing here collects.
namespace vmkit::jdk {

/// The `threadStatus` of a thread that has not been started.
constexpr std::int32_t status_new = 0;

inline java_class& thread_class(const thread& self) { return *lifecycle_of(self.vm).thread_class; }

inline std::atomic_ref<std::int32_t> status_field(const thread& self, const object* java_thread) {
    return std::atomic_ref{java_thread->at<std::int32_t>(fields_of(self).thread_status)};
}

/// `eetop`, by which Java tells whether the thread is alive.
inline std::atomic_ref<thread_control*> control_field(const thread& self, const object* java_thread) {
    return std::atomic_ref{java_thread->at<thread_control*>(fields_of(self).thread_eetop)};
}

/// Null for null, and for a thread that is not alive.
inline thread_control* control_of(const thread& self, const object* java_thread) {
    return java_thread == nullptr ? nullptr : control_field(self, java_thread).load();
}

inline std::int64_t id_of_thread(const thread& self, const object* java_thread) {
    return java_thread->at<std::int64_t>(field_named(thread_class(self), "tid").offset);
}

inline bool is_daemon(const thread& self, const object* java_thread) {
    return java_thread->at<std::uint8_t>(fields_of(self).thread_daemon) != 0;
}

}  // namespace vmkit::jdk
