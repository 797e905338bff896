#include <pthread.h>
#include <sched.h>

#include <array>

#include <vmkit/heap/context.hpp>
#include <vmkit/heap/gc_workers.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::heap {

namespace detail {

/// Linux may start a thread on its creator's processor, and leave it there for longer than a collection lasts. So each
/// helper is sent to another, and is then free to go anywhere again. If the system refuses, only time is lost.
class placement {
public:
    placement() : processor_{::sched_getcpu()} {
        if (::sched_getaffinity(0, sizeof anywhere_, &anywhere_) != 0) processor_ = -1;
    }

    void send_elsewhere(pthread_t helper) const {
        if (processor_ < 0) return;
        cpu_set_t elsewhere = anywhere_;
        CPU_CLR(processor_, &elsewhere);
        ::pthread_setaffinity_np(helper, sizeof elsewhere, &elsewhere);
    }

    void free_this_thread() const {
        if (processor_ >= 0) ::sched_setaffinity(0, sizeof anywhere_, &anywhere_);
    }

private:
    int processor_;
    cpu_set_t anywhere_{};
};

struct shared_job {
    function_ref<void()> run;
    placement places{};
    std::atomic<bool> are_placed{false};
};

inline void* help_with(void* argument) {
    const shared_job& job = *static_cast<shared_job*>(argument);
    job.are_placed.wait(false);
    job.places.free_this_thread();
    job.run();
    return nullptr;
}

}  // namespace detail

// A std::thread would allocate on the new thread, for which the C library maps an arena of 64 MiB.
VMKIT_DECL void run_in_parallel(unsigned threads, function_ref<void()> job) {
    if (threads <= 1) return job();

    detail::shared_job shared{job};
    std::array<pthread_t, context::most_threads - 1> helpers{};
    std::size_t started = 0;
    while (started + 1 < threads && started < helpers.size()) {
        if (::pthread_create(&helpers[started], nullptr, detail::help_with, &shared) != 0) break;
        shared.places.send_elsewhere(helpers[started++]);
    }
    shared.are_placed = true;
    shared.are_placed.notify_all();
    job();
    while (started != 0) ::pthread_join(helpers[--started], nullptr);  // Joining one's own new thread cannot fail.
}

VMKIT_DECL bool work_exchange::take(trace_work& into, bool has_worked) {
    std::unique_lock turn{lock_};
    if (has_worked) working_ -= 1;
    waiting_ += 1;
    is_wanted_ = !has_spare_;
    changed_.wait(turn, [this] { return has_spare_ || working_ == 0; });
    waiting_ -= 1;
    if (!has_spare_) {
        changed_.notify_all();
        return false;
    }
    working_ += 1;
    spare_.give_all(into);
    has_spare_ = false;
    is_wanted_ = waiting_ != 0;
    return true;
}

VMKIT_DECL void work_exchange::share(trace_work& own) {
    if (own.grey.stack.size() + own.long_runs.size() < 2) return;
    const std::lock_guard turn{lock_};
    if (has_spare_) return;
    // The oldest entries are nearest the roots, and so likeliest to lead to much more.
    own.grey.stack.give_oldest(own.grey.stack.size() / 2, spare_.grey.stack);
    own.long_runs.give_oldest((own.long_runs.size() + 1) / 2, spare_.long_runs);
    has_spare_ = true;
    is_wanted_ = false;
    changed_.notify_one();
}

}  // namespace vmkit::heap
