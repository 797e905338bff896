#pragma once

#include <sched.h>

#include <atomic>
#include <chrono>

#include <vmkit/jdk/releases/library17.hpp>
#include <vmkit/jdk/threads/parking.hpp>
#include <vmkit/jdk/threads/stubborn_waits.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/stop_and_suspend.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

namespace vmkit::jdk {
namespace threading {

/// Shows the thread as waiting, for Thread.getState.
class waiting_scope {
public:
    waiting_scope(thread& self, thread_status shown) : self_{self} {
        ++self.control->waited_count;
        library_of(self).set_thread_status(self, shown);
    }
    waiting_scope(const waiting_scope&) = delete;
    waiting_scope& operator=(const waiting_scope&) = delete;
    ~waiting_scope() { library_of(self_).set_thread_status(self_, thread_status::runnable); }

private:
    thread& self_;
};

/// A continuation's own Thread takes its permit along, but a cancellation wakes only the carrier.
inline void park_on_carrier(thread& self, event& permit, deadline limit) {
    while (!permit.try_take() && !must_stop_waiting(self)) {
        const safe_scope safe{self};
        if (!self.control->wakeup.wait(limit)) return;
    }
}

inline void give_permit(thread_control& control) {
    control.permit.signal();
    if (thread_control* const carrier = control.carrier.load()) carrier->wakeup.signal();
}

}  // namespace threading

VMKIT_DECL void library17::set_thread_status(thread& self, thread_status status) {
    const bool is_waiting = status != thread_status::runnable && status != thread_status::terminated;
    self.sampling.is_waiting.store(is_waiting, std::memory_order_relaxed);
    if (self.java_thread == nullptr) return;
    status_field(self, self.java_thread).store(static_cast<std::int32_t>(status), std::memory_order_release);
}

VMKIT_DECL bool library17::is_interrupted(thread& self, bool clear) {
    if (self.java_thread == nullptr) return false;
    const std::atomic_ref flag{self.java_thread->at<std::uint8_t>(fields.thread_interrupted)};
    if (flag.load() == 0) return false;
    if (clear) flag.store(0);
    return true;
}

VMKIT_DECL void park(thread& self, bool absolute, std::int64_t time) {
    thread_control* const own = control_of(self, self.java_thread);
    event& permit = (own != nullptr ? own : self.control)->permit;
    if (permit.try_take()) return;
    if (self.is_cancelling.load(std::memory_order_relaxed)) stubborn_waits::cancellation_point(self);
    if (must_stop_waiting(self) || time < 0) return;

    deadline limit = no_deadline;
    if (absolute) {
        using std::chrono::milliseconds;
        const auto now = std::chrono::floor<milliseconds>(std::chrono::system_clock::now().time_since_epoch());
        if (milliseconds{time} <= now) return;
        limit = deadline_after(milliseconds{time} - now);
    } else if (time != 0) {
        limit = deadline_after(std::chrono::nanoseconds{time});
    }
    const threading::waiting_scope waiting{self, time == 0 ? thread_status::parked : thread_status::timed_parked};
    if (&permit != &self.control->permit) return threading::park_on_carrier(self, permit, limit);
    const safe_scope safe{self};
    permit.wait(limit);
}

VMKIT_DECL void sleep(thread& self, std::int64_t milliseconds) {
    if (milliseconds < 0) throw_new(self, "java/lang/IllegalArgumentException", "timeout value is negative");
    {
        const deadline limit = deadline_after(std::chrono::milliseconds{milliseconds});
        const threading::waiting_scope waiting{self, thread_status::sleeping};
        while (!must_stop_waiting(self)) {
            const safe_scope safe{self};
            if (milliseconds == 0) ::sched_yield();
            if (!self.control->wakeup.wait(limit)) break;
        }
    }
    throw_if_stopped(self);
    if (library_of(self).is_interrupted(self, true)) {
        throw_new(self, "java/lang/InterruptedException", "sleep interrupted");
    }
}

VMKIT_DECL void unpark(thread& self, object* java_thread) {
    if (thread_control* const control = control_of(self, java_thread)) threading::give_permit(*control);
}

VMKIT_DECL void wake_interrupted(thread& self, object* java_thread) {
    if (thread_control* const control = control_of(self, java_thread)) {
        if (control != self.control) control->interrupts.fetch_add(1);
        control->wakeup.signal();
        threading::give_permit(*control);
    }
}

}  // namespace vmkit::jdk
