#pragma once

#include <cstdint>

#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

/// These handle every state of the status word. The tiers have their own code for a thin lock, and the compilers also
/// for a monitor at which no thread sleeps.
void enter_monitor(thread& self, object* target);
/// Throws IllegalMonitorStateException unless the thread owns the monitor, as do `wait_on` and the notifications.
void exit_monitor(thread& self, object* target);
/// As those two, in all the cases that need no waiting, new monitor or exception. Otherwise false, and nothing is done.
bool try_enter_monitor(thread& self, object* target) noexcept;
bool try_exit_monitor(thread& self, object* target) noexcept;
/// Never collects.
bool holds_monitor(thread& self, object* target);

/// JNI's MonitorEnter: as `enter_monitor`, for an entry that no frame will undo.
void enter_unscoped_monitor(thread& self, object* target);
/// JNI's MonitorExit.
void exit_unscoped_monitor(thread& self, object* target);
/// Releases what such entries still hold, when the thread has no frames left. Never collects.
void release_unscoped_monitors(thread& self);

/// Object.wait. 0 waits without limit.
void wait_on(thread& self, object* target, std::int64_t milliseconds);
void notify_one(thread& self, object* target);
void notify_all(thread& self, object* target);

/// Never zero, never collects.
std::int32_t identity_hash(thread& self, object* target);
/// The same, or zero if the hash would need a new monitor to hold it.
std::int32_t try_identity_hash(thread& self, object* target) noexcept;

}  // namespace vmkit
