#pragma once

#include <atomic>

#include <vmkit/runtime/cancellation/cancellation_request.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

/// A scope of a thread's C++ stack within which Java code can be cancelled. The thread is running when the scope
/// begins and ends. By its end, nobody may still be calling `cancel`.
class call_limit {
public:
    explicit call_limit(thread& self);
    /// Adds a limit to a call that is under way on another thread, and that began within `shield_depth` shields. So a
    /// call needs no limit until it is to be cancelled. The world is stopped.
    call_limit(thread& stopped, unsigned shield_depth);
    call_limit(const call_limit&) = delete;
    call_limit& operator=(const call_limit&) = delete;
    ~call_limit();

    /// From any thread, once the runtime has its `canceller`. Only the first request counts.
    void cancel(cancellation_cause cause, int status = 0) noexcept;

    /// Null until it is cancelled.
    const cancellation_request* request() const { return is_cancelled_.load() ? &request_ : nullptr; }
    /// Whether it is cancelled, and no shield has been raised within it.
    bool is_due() const { return is_cancelled_.load() && owner_.shield_depth == shield_depth_; }

    call_limit* outer;
    /// Whether the cancellation has cut anything short.
    bool was_delivered = false;

private:
    thread& owner_;
    const unsigned shield_depth_;
    /// When the limit began. A cancellation gives that interrupt back, even if Java has taken it meanwhile.
    const bool was_interrupted_;
    std::atomic<bool> is_claimed_{false};
    std::atomic<bool> is_cancelled_{false};
    cancellation_request request_;
};

}  // namespace vmkit
