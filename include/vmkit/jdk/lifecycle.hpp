#pragma once

#include <jni.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>

#include <vmkit/jdk/library17.hpp>
#include <vmkit/jdk/management/state.hpp>

namespace vmkit::jdk {

class exit_listeners;

class continuation_thread;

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

enum class life_stage : std::uint8_t { booting, running, shutting_down, ended };

/// What lasts from a VM's boot to its end. Daemon threads outlive that end, blocked, so a runtime that has begun to
/// boot is never destroyed.
class lifecycle {
public:
    explicit lifecycle(library17& owner) : vm{owner.vm} {}

    runtime& vm;
    /// A JavaVM* is the address of this member.
    JavaVM java_vm{};
    std::atomic<life_stage> stage{life_stage::booting};
    const std::chrono::system_clock::time_point started = std::chrono::system_clock::now();
    /// False if JNI_CreateJavaVM made the VM. Then the process's exit and its signals are Java's.
    bool is_guest = true;
    /// Never null.
    std::shared_ptr<exit_listeners> exits;
    thread_census census;
    management::state beans;
    /// Those whose continuations have ended, in a list.
    continuation_thread* spare_threads = nullptr;
    std::mutex spare_threads_mutex;

    /// Global handles.
    root_cell* system_group = nullptr;
    root_cell* main_group = nullptr;
    /// Initialised, and with its array class.
    java_class* thread_class = nullptr;
    /// SoftReference.clock.
    const field* soft_reference_clock = nullptr;
};

inline lifecycle& lifecycle_of(const runtime& vm) { return *static_cast<library17&>(*vm.jdk).life; }

}  // namespace vmkit::jdk
