#pragma once

#include <atomic>
#include <cstdint>
#include <ctime>

#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/threads/event.hpp>

namespace vmkit {

struct monitor;

/// Where a thread stands in Object.wait.
enum class wait_stage : std::uint8_t {
    /// Among the monitor's `waiting`.
    waiting,
    /// Among its `notified`.
    notified,
    /// In neither queue.
    released,
};

/// What blocking and waking need of a thread. It outlives the thread and passes to a later one, so a waker needs no
/// lock: at worst it wakes a stranger, and every wait here allows for that.
struct thread_control {
    /// Never zero. What a lock holds to name its owner.
    std::uint32_t lock_id = 0;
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

    /// What it is entering or waiting on. Another thread may use the monitor until the world is next stopped.
    std::atomic<monitor*> awaited{nullptr};
    std::atomic<std::uint64_t> blocked_count{0};
    std::atomic<std::uint64_t> waited_count{0};

    /// These three change only under the awaited monitor's lock.
    std::atomic<wait_stage> stage{wait_stage::released};
    thread_control* next_waiter = nullptr;
    thread_control* previous_waiter = nullptr;

    /// Whether it has used `enter_unscoped_monitor`.
    bool has_unscoped_locks = false;
    /// How many shields it was within when an access to a mapped file failed; -1 once that has been thrown.
    std::atomic<int> fault_shield_depth{-1};
    /// The state of its generator of identity hashes.
    std::uint64_t hash_state = 0;
    /// Zero until its OS thread runs.
    std::atomic<clockid_t> cpu_clock{0};
};

}  // namespace vmkit
