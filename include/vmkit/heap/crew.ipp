#include <system_error>
#include <thread>

#include <vmkit/heap/crew.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::heap {

VMKIT_DECL void run_in_parallel(unsigned threads, function_ref<void()> job) {
    std::vector<std::jthread> helpers;
    try {
        while (helpers.size() + 1 < threads) helpers.emplace_back([job] { job(); });
    } catch (const std::system_error&) {
        // A collection must finish even in a process that can have no more threads.
        job();
        return;
    }
    job();
}

VMKIT_DECL work_exchange::work_exchange(trace_work initial) { spare_.push_back(std::move(initial)); }

VMKIT_DECL bool work_exchange::take(trace_work& into, bool has_worked) {
    std::unique_lock turn{lock_};
    if (has_worked) working_ -= 1;
    waiting_ += 1;
    is_wanted_ = waiting_ > spare_.size();
    changed_.wait(turn, [this] { return !spare_.empty() || working_ == 0; });
    waiting_ -= 1;
    if (spare_.empty()) {
        changed_.notify_all();
        return false;
    }
    working_ += 1;
    into = std::move(spare_.back());
    spare_.pop_back();
    return true;
}

VMKIT_DECL void work_exchange::share(trace_work& own) {
    if (own.grey.size() + own.long_runs.size() < 2) return;
    // The oldest entries are nearest the roots, and so likeliest to lead to much more.
    trace_work half{own.grey.split_off(own.grey.size() / 2), own.long_runs.split_off((own.long_runs.size() + 1) / 2)};
    const std::lock_guard turn{lock_};
    spare_.push_back(std::move(half));
    is_wanted_ = waiting_ > spare_.size();
    changed_.notify_one();
}

}  // namespace vmkit::heap
