#include <pthread.h>
#include <sched.h>

#include <system_error>
#include <thread>

#include <vmkit/heap/crew.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::heap {

VMKIT_DECL void run_in_parallel(unsigned threads, function_ref<void()> job) {
    if (threads <= 1) return job();

    // Linux may start a thread on its creator's processor, and leave it there for longer than a collection lasts.
    // So each helper is sent to another, and is then free to go anywhere again.
    cpu_set_t anywhere{};
    ::sched_getaffinity(0, sizeof anywhere, &anywhere);
    cpu_set_t elsewhere = anywhere;
    CPU_CLR(::sched_getcpu(), &elsewhere);

    std::atomic<bool> are_placed{false};
    const auto help = [&] {
        are_placed.wait(false);
        ::sched_setaffinity(0, sizeof anywhere, &anywhere);
        job();
    };
    std::vector<std::jthread> helpers;
    helpers.reserve(threads);
    try {
        while (helpers.size() + 1 < threads) {
            ::pthread_setaffinity_np(helpers.emplace_back(help).native_handle(), sizeof elsewhere, &elsewhere);
        }
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads do the same job.
    }
    are_placed = true;
    are_placed.notify_all();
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
