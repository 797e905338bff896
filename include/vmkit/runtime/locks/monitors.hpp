#pragma once

#include <cstdint>

#include <vmkit/runtime/threads/thread.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit {

/// These handle every case. The tiers have the common ones inline: see `managed_locks`.
void enter_monitor(thread& self, object* target);
/// Throws IllegalMonitorStateException unless the thread owns the monitor, as do `wait_on` and the notifications.
void exit_monitor(thread& self, object* target);
/// As those two, in all the cases that need no waiting, memory or exception. Otherwise false, and nothing is done.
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

/// Until `end_lock_owner`, the thread runs another Java thread, which holds none of the locks entered so far.
/// Throws std::bad_alloc.
void begin_lock_owner(thread& self);
/// Releases what JNI's MonitorEnter still holds, as the end of any thread does. Never collects.
void end_lock_owner(thread& self) noexcept;

/// Calls `visit` with each object whose lock the thread holds. The list of threads is held. Never collects.
void for_each_held_lock(thread& holder, function_ref<void(object*)> visit);
/// After a collection, while the world is still stopped.
void note_moved_locks(runtime& vm);

}  // namespace vmkit
