#pragma once

#include <pthread.h>

#include <vmkit/runtime/threads/futex.hpp>

namespace vmkit {

/// A recursive lock that serves threads in the order in which they came, so that one which collects in a loop
/// starves no other.
class turn_lock {
public:
    void lock() {
        if (!is_mine()) {
            const std::uint32_t ticket = next_ticket_.fetch_add(1);
            for (std::uint32_t now = serving_.load(); now != ticket; now = serving_.load()) futex::wait(serving_, now);
            holder_.store(::pthread_self(), std::memory_order_relaxed);
        }
        ++depth_;
    }

    void unlock() {
        if (--depth_ != 0) return;
        holder_.store(pthread_t{}, std::memory_order_relaxed);
        const std::uint32_t next = serving_.fetch_add(1) + 1;
        if (next_ticket_.load() != next) futex::wake_all(serving_);
    }

private:
    bool is_mine() const { return holder_.load(std::memory_order_relaxed) == ::pthread_self(); }

    futex::word serving_{0};
    std::atomic<std::uint32_t> next_ticket_{0};
    std::atomic<pthread_t> holder_{};
    unsigned depth_ = 0;
};

}  // namespace vmkit
