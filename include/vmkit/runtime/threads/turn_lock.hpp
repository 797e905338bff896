#pragma once

#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace vmkit {

/// A recursive lock that serves threads in the order in which they came, so that one which collects in a loop
/// starves no other. Each turn wakes only the next, since thousands may wait when they end together.
class turn_lock {
public:
    void lock() {
        if (!is_mine()) {
            await_turn();
            holder_.store(::pthread_self(), std::memory_order_relaxed);
        }
        ++depth_;
    }

    void unlock() {
        if (--depth_ != 0) return;
        holder_.store(pthread_t{}, std::memory_order_relaxed);
        const std::lock_guard guard{mutex_};
        is_taken_ = first_ != nullptr;
        if (!is_taken_) return;
        first_->has_turn = true;
        first_->changed.notify_one();
        first_ = first_->next;
    }

private:
    struct waiter {
        std::condition_variable changed;
        bool has_turn = false;
        waiter* next = nullptr;
    };

    bool is_mine() const { return holder_.load(std::memory_order_relaxed) == ::pthread_self(); }

    void await_turn() {
        std::unique_lock guard{mutex_};
        if (!is_taken_) {
            is_taken_ = true;
            return;
        }
        waiter self;
        (first_ == nullptr ? first_ : last_->next) = &self;
        last_ = &self;
        self.changed.wait(guard, [&self] { return self.has_turn; });
        if (last_ == &self) last_ = nullptr;
    }

    std::mutex mutex_;
    bool is_taken_ = false;
    waiter* first_ = nullptr;
    waiter* last_ = nullptr;

    std::atomic<pthread_t> holder_{};
    unsigned depth_ = 0;
};

}  // namespace vmkit
