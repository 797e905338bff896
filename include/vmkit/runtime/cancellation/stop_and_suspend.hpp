#pragma once

#include <vmkit/runtime/cancellation/cancellation.hpp>

/// Thread.stop and Thread.suspend. Both bring the target to the interpreter as a cancellation does. It complies at its
/// next call or back edge, in any code, or as it ends a wait.
namespace vmkit {

inline bool is_stopped_or_suspended(const thread& asked) {
    return asked.async_exception != nullptr || asked.is_suspended.load();
}

// Each of these is for a handshake with the target.

inline void stop_thread(thread& target, object* throwable) {
    target.async_exception = throwable;
    wake_for_cancellation(target);
}

inline void suspend_thread(thread& target) {
    target.is_suspended.store(true);
    target.is_cancelling.store(true);
    request_poll(target);
}

void resume_thread(thread& target);

// These are for the thread itself.

/// Blocks while it is suspended, unless its call is being cancelled.
void await_resumption(thread& self);
/// Throws what `stop_thread` was given, if anything.
void throw_if_stopped(thread& self);

}  // namespace vmkit
