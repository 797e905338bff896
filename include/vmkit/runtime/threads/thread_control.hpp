#pragma once

#include <atomic>
#include <cstdint>
#include <ctime>

#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/threads/event.hpp>

namespace vmkit {

/// What blocking and waking need of a thread. It outlives the thread and passes to a later one, so a waker needs no
/// lock: at worst it wakes a stranger, and every wait here allows for that.
struct thread_control {
    /// Null between threads. Steady while the list of threads is held.
    std::atomic<thread*> owner{nullptr};
    /// If this is of a continuation's own Thread, and that is running: the control of the thread that runs it.
    std::atomic<thread_control*> carrier{nullptr};
    /// Its place in the list of threads.
    std::uint32_t list_index = 0;

    /// LockSupport's permit.
    event permit;
    /// Ends a sleep or a wait, to look at why.
    event wakeup;
    /// Counts the interrupts that other threads have sent it.
    std::atomic<std::uint32_t> interrupts{0};

    std::atomic<std::uint64_t> blocked_count{0};
    std::atomic<std::uint64_t> waited_count{0};

    /// Between threads: the next control that is unused.
    thread_control* next_unused = nullptr;
    /// How many shields it was within when an access to a mapped file failed; -1 once that has been thrown.
    std::atomic<int> fault_shield_depth{-1};
    /// The state of its generator of identity hashes.
    std::uint64_t hash_state = 0;
    /// Zero until its OS thread runs.
    std::atomic<clockid_t> cpu_clock{0};

    /// As gettid(2) gives it. Linux makes the id of a thread's CPU clock from that.
    int os_id() const { return ~(cpu_clock.load() >> 3); }
};

}  // namespace vmkit
