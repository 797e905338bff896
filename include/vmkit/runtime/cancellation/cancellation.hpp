#pragma once

#include <optional>

#include <vmkit/runtime/cancellation/cancellation_request.hpp>
#include <vmkit/runtime/threads/thread.hpp>

/// Cancelling a call. While a cancellation is due, the thread's stack limit stays at `poll_requested`, so application
/// code comes to the interpreter's engine at each call and back edge. Those are its *cancellation points*, where a
/// ThreadDeath is thrown.
///
/// Each function is for a running thread's own use, unless it says otherwise.
namespace vmkit {

/// Has the thread come to the runtime at its next call or back edge. From any thread.
inline void request_poll(thread& target) {
    target.stack_limit.store(thread::poll_requested);
    target.library_stack_limit.store(thread::poll_requested);
}

inline bool is_poll_requested(const thread& asked) {
    return asked.stack_limit.load(std::memory_order_relaxed) == thread::poll_requested ||
           asked.library_stack_limit.load(std::memory_order_relaxed) == thread::poll_requested;
}

/// Undoes `request_poll`, unless a handshake is waiting. The caller then looks for the other reasons for one.
inline void withdraw_poll(thread& target) {
    target.stack_limit.store(target.true_stack_limit);
    target.library_stack_limit.store(target.true_stack_limit);
    if (target.has_handshakes.load()) request_poll(target);
}

/// Leaves a poll requested only if the world is being stopped or a cancellation is pending.
void review_poll(thread& self);

/// Tells a thread of a new cancellation, even if it is blocked. From any thread.
void wake_for_cancellation(thread& target) noexcept;

/// The cancellation that no shield holds back, if any: the VM's closing, an exit, or else the outermost limit's. The
/// thread may be a stopped one.
const cancellation_request* pending_cancellation(const thread& asked);
/// Whether every pending cancellation `waits_for_finally`.
bool may_finish_finally(const thread& asked);
/// The pending cancellation, unless it is waiting for a `finally` block.
const cancellation_request* due_cancellation(const thread& asked);
/// The same, for a caller that will cut something short because of it. Marks the limits `was_delivered`.
const cancellation_request* deliver_due_cancellation(thread& target);

/// After a cancelled limit or an exit is over. Gives the thread the interrupt status that it would have had without.
void finish_cancellation(thread& self, bool was_interrupted) noexcept;

/// Clears the interrupt status that a cancellation has set, for work that it is not to disturb.
void withdraw_interrupt(thread& self) noexcept;

/// Holds cancellations back from work whose failure would be remembered for good: initialising, loading and linking.
class cancellation_shield {
public:
    explicit cancellation_shield(thread& self) : self_{self} {
        ++self.shield_depth;
        if (self.is_cancelling.load(std::memory_order_relaxed)) [[unlikely]] {
            withdraw_interrupt(self);
        }
    }
    cancellation_shield(const cancellation_shield&) = delete;
    cancellation_shield& operator=(const cancellation_shield&) = delete;
    ~cancellation_shield() {
        --self_.shield_depth;
        if (self_.is_cancelling.load(std::memory_order_relaxed)) [[unlikely]] {
            let_through();
        }
    }

private:
    void let_through() noexcept;

    thread& self_;
};

// Blocking.

/// Whether the thread is interrupted, as it always is while a cancellation is due, or is to be stopped. May collect.
bool must_stop_waiting(thread& self);
/// Sets the interrupt status until the cancellation is over. The thread may be a stopped one.
void interrupt_for_cancellation(thread& target);

// System.exit, when it is not to end the process.

/// Throws, and has every call of application code on this thread end, up to the host's innermost call.
[[noreturn]] void begin_exit(thread& self, int status);
/// Ends the thread's exit, unless it has none or that is for an outer call of the host's. Returns the status.
std::optional<int> end_exit(thread& self) noexcept;
/// Ends an exit in the background once it has unwound all application code, so that a pool's worker can go on.
/// `new_calls` on top of the stack have not begun to run.
void review_exit(thread& self, unsigned new_calls = 0);

}  // namespace vmkit
