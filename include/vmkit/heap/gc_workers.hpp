#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

#include <vmkit/heap/trace_work.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::heap {

/// Runs `job` on the calling thread and on up to `threads - 1` new ones, as many as the system allows, and joins them.
/// It is for jobs of milliseconds, so no thread is kept between collections.
void run_in_parallel(unsigned threads, function_ref<void()> job);

/// Balances a trace between threads: one that has work gives half of it away when another has none.
class work_exchange {
public:
    /// `spare` holds the work that is on offer, and starts with all that there is.
    explicit work_exchange(trace_work& spare) : spare_{spare} {}

    /// Waits for work, and answers false when no thread has any. `has_worked` is whether the caller was given some
    /// before.
    bool take(trace_work& into, bool has_worked);

    /// Cheap while no thread waits.
    void offer(trace_work& own) {
        if (is_wanted_.load(std::memory_order_relaxed)) share(own);
    }

private:
    void share(trace_work& own);

    std::mutex lock_;
    std::condition_variable changed_;
    trace_work& spare_;
    bool has_spare_ = true;
    std::size_t working_ = 0;
    std::size_t waiting_ = 0;
    std::atomic<bool> is_wanted_{false};
};

}  // namespace vmkit::heap
