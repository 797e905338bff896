#pragma once

#include <optional>
#include <string_view>

#include <vmkit/runtime/threads/thread.hpp>

/// How threads come and go. An OS thread first gets its `thread`, and that then gets its java.lang.Thread.
namespace vmkit::jdk {

/// The java.lang.Thread that an attached thread is to have.
struct thread_identity {
    /// Modified UTF-8. With none, Java makes one up.
    std::optional<std::string_view> name{};
    /// A global handle; null for the main group.
    const root_cell* group = nullptr;
    bool is_daemon = false;
};

/// Thread.start. Throws OutOfMemoryError if the system has no thread to give.
void start_thread(thread& self, object* java_thread);

/// Makes the calling OS thread known to the runtime, with no java.lang.Thread yet. It is safe. Throws std::bad_alloc.
thread& enrol_os_thread(runtime& vm);
/// Destroys the calling thread's record.
void discharge_os_thread(thread& self);

/// Gives a running thread a new java.lang.Thread that is alive, but not yet in its group.
void create_java_thread(thread& self, const thread_identity& identity);

/// Makes the calling OS thread a Java thread, and leaves it safe. Null if memory is short or the VM has ended.
thread* attach_thread(runtime& vm, const thread_identity& identity) noexcept;

/// Hands the pending exception, if any, to the thread's handler of uncaught exceptions.
void report_uncaught_exception(thread& self) noexcept;
/// Ends the java.lang.Thread of an attached thread that has no frames: reports its exception, and wakes its joiners.
void end_java_thread(thread& self) noexcept;
/// After `end_java_thread`, makes the same OS thread a Java thread again. Returns whether it could.
bool renew_java_thread(thread& self, const thread_identity& identity) noexcept;
/// Undoes `attach_thread`, for a thread that has no frames.
void detach_thread(thread& self) noexcept;

/// Whether the thread, which is the caller's, is within a call from Java.
bool has_java_frames(thread& self);

}  // namespace vmkit::jdk
