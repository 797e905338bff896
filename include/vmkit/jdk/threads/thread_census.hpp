#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>

#include <vmkit/support/function_ref.hpp>

namespace vmkit::jdk {

/// How a thread came to be, which decides who waits for it.
struct thread_role {
    bool is_daemon = false;
    /// By Thread.start, as opposed to a host's thread that was attached.
    bool was_started = false;
};

struct thread_counts {
    std::int64_t ever = 0;
    std::int64_t live = 0;
    std::int64_t peak = 0;
    std::int64_t daemons = 0;
    std::int64_t started_non_daemons = 0;
};

/// Counts the Java threads, for those who wait for them to end and for management. Nothing here collects.
class thread_census {
public:
    void count_in(thread_role role) {
        const std::lock_guard guard{mutex_};
        change(role, 1);
        ++counts_.ever;
        if (counts_.live > counts_.peak) counts_.peak = counts_.live;
    }

    void count_out(thread_role role) {
        const std::lock_guard guard{mutex_};
        change(role, -1);
        thread_ended_.notify_all();
    }

    thread_counts counts() const {
        const std::lock_guard guard{mutex_};
        return counts_;
    }

    void reset_peak() {
        const std::lock_guard guard{mutex_};
        counts_.peak = counts_.live;
    }

    /// Blocks until `is_quiet(counts)`. The caller is safe, or not attached.
    void await(function_ref<bool(const thread_counts&)> is_quiet) {
        std::unique_lock lock{mutex_};
        thread_ended_.wait(lock, [&] { return is_quiet(counts_); });
    }

    /// The same for a while at most. Returns whether it is quiet.
    bool await_for(std::chrono::milliseconds longest, function_ref<bool(const thread_counts&)> is_quiet) {
        std::unique_lock lock{mutex_};
        return thread_ended_.wait_for(lock, longest, [&] { return is_quiet(counts_); });
    }

    /// Has those who wait ask their question again.
    void wake_waiters() {
        const std::lock_guard guard{mutex_};
        thread_ended_.notify_all();
    }

private:
    void change(thread_role role, int step) {
        counts_.live += step;
        if (role.is_daemon) counts_.daemons += step;
        if (!role.is_daemon && role.was_started) counts_.started_non_daemons += step;
    }

    mutable std::mutex mutex_;
    std::condition_variable thread_ended_;
    thread_counts counts_;
};

}  // namespace vmkit::jdk
