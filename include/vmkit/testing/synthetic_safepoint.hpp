#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

#include <vmkit/support/function_ref.hpp>

namespace vmkit::testing {

/// Stops the threads of a `synthetic_host`. A thread touches the heap only between `enter` and `leave`, and polls
/// meanwhile. The thread that makes the host starts out entered.
class synthetic_safepoint {
public:
    void enter() {
        std::unique_lock turn{mutex_};
        changed_.wait(turn, [this] { return !is_wanted_; });
        ++running_;
    }

    void leave() {
        const std::lock_guard turn{mutex_};
        --running_;
        changed_.notify_all();
    }

    void poll() {
        if (!is_wanted_) return;
        leave();
        enter();
    }

    void stop_others(function_ref<void()> action) {
        leave();
        std::unique_lock turn{mutex_};
        changed_.wait(turn, [this] { return !is_wanted_; });
        is_wanted_ = true;
        changed_.wait(turn, [this] { return running_ == 0; });

        // Other threads learn of this when the mutex is released, even by an exception.
        ++running_;
        is_wanted_ = false;
        changed_.notify_all();
        action();
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::atomic<bool> is_wanted_{false};
    int running_ = 1;
};

}  // namespace vmkit::testing
