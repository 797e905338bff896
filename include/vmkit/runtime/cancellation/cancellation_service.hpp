#pragma once

#include <vmkit/runtime/cancellation/deadline_timer.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

/// What cancelling a call needs beyond the runtime. Like the runtime, it is never destroyed.
class cancellation_service {
public:
    /// Sets the interrupt status of the caller's own thread, or of a stopped one. Never collects.
    virtual void set_interrupted(thread& target, bool is_set) = 0;
    /// Hears, on any thread, that some thread `is_cancelling`. Until none is, the service calls `request_poll` on each
    /// of them every few milliseconds, and interrupts those that block outside the VM.
    virtual void watch_cancelling_threads() noexcept = 0;
    /// Hears that the caller, whose cancellation is due, is entering a method of the library or is at a loop in one.
    /// Throws if that is a cancellation point.
    virtual void poll_in_library(thread& self, const method& running, bool is_entering) = 0;

    deadline_timer deadlines;

protected:
    ~cancellation_service() = default;
};

}  // namespace vmkit
