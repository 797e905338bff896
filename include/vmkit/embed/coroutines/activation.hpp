#pragma once

#include <functional>
#include <mutex>
#include <stop_token>
#include <utility>

#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/value.hpp>

namespace vmkit::embed::detail {

/// One call of a bound coroutine. The coroutine shares it with whoever waits, and always runs to its end: only it knows
/// who holds its handle. The thread is safe for every function but `is_done` and `take_result`.
class activation {
public:
    activation(const activation&) = delete;
    activation& operator=(const activation&) = delete;
    virtual ~activation() = default;

    bool is_done() const {
        const std::lock_guard lock{mutex_};
        return is_done_;
    }

    /// Has the thread that ends the coroutine call `listener`, which must not throw. If it has ended, calls it now.
    void when_done(std::function<void()> listener) {
        std::unique_lock lock{mutex_};
        if (!is_done_) return listener_.swap(listener);
        lock.unlock();
        listener();
    }

    /// Nobody waits any more, so the coroutine is asked to stop. The listener may be running still.
    void forsake() {
        take_listener(false);
        stop_.request_stop();
    }

    /// Once it is done: the result for Java, or else a java_exception.
    virtual value take_result(thread& self) = 0;

protected:
    explicit activation(bool can_stop) : stop_{can_stop ? std::stop_source{} : std::stop_source{std::nostopstate}} {}

    std::stop_token stop_token() const { return stop_.get_token(); }

    void announce_end() {
        if (const std::function<void()> listener = take_listener(true)) listener();
    }

private:
    std::function<void()> take_listener(bool has_ended) {
        const std::lock_guard lock{mutex_};
        is_done_ |= has_ended;
        return std::exchange(listener_, nullptr);
    }

    mutable std::mutex mutex_;
    bool is_done_ = false;
    std::function<void()> listener_;
    std::stop_source stop_;
};

}  // namespace vmkit::embed::detail
