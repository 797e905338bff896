#pragma once

#include <atomic>

#include <vmkit/runtime/cancellation/stop_request.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

/// A scope of a thread's C++ stack within which Java code can be stopped. The thread is running when the scope begins
/// and ends. By its end, nobody may still be calling `stop`.
class call_limit {
public:
    explicit call_limit(thread& self);
    /// For a call that another thread began within that many shields. The world is stopped. So a call needs no limit
    /// until it is to be cancelled.
    call_limit(thread& stopped, unsigned shield_depth);
    call_limit(const call_limit&) = delete;
    call_limit& operator=(const call_limit&) = delete;
    ~call_limit();

    /// From any thread, once the runtime has its `stops`. Only the first request counts.
    void stop(stop_cause cause, int status = 0) noexcept;

    /// Null until it is stopped.
    const stop_request* request() const { return is_stopped_.load() ? &request_ : nullptr; }
    /// Whether it is stopped, and no shield has been raised within it.
    bool is_due() const { return is_stopped_.load() && owner_.shield_depth == shield_depth_; }

    call_limit* outer;
    /// Whether the stop has cut anything short.
    bool has_struck = false;

private:
    thread& owner_;
    const unsigned shield_depth_;
    const bool was_interrupted_;
    std::atomic<bool> is_claimed_{false};
    std::atomic<bool> is_stopped_{false};
    stop_request request_;
};

}  // namespace vmkit
