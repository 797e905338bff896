#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <vector>

#include <vmkit/runtime/threads/critical_sections.hpp>
#include <vmkit/runtime/threads/thread.hpp>
#include <vmkit/runtime/threads/thread_control.hpp>
#include <vmkit/runtime/threads/turn_lock.hpp>
#include <vmkit/support/function_ref.hpp>
#include <vmkit/support/gauge.hpp>

namespace vmkit {

/// The attached threads, and the stopping of them.
class thread_registry {
public:
    explicit thread_registry(runtime& owner) : vm_{owner} {}

    /// Holds the list of threads: meanwhile none joins or leaves it, and no other thread stops the world.
    /// Taking it may collect. It nests.
    class list_scope {
    public:
        explicit list_scope(thread_registry& registry);
        list_scope(const list_scope&) = delete;
        list_scope& operator=(const list_scope&) = delete;
        ~list_scope() { registry_.turn_.unlock(); }

    private:
        thread_registry& registry_;
    };

    /// From now on collections see the thread, which is safe. Any OS thread may add it, and a running one may collect.
    void add(thread& added);
    /// Leaves the thread safe. It is the caller's own, or has never run.
    void remove(thread& removed);

    // While the list is held, as it is when the world is stopped:

    void for_each(function_ref<void(thread&)> visit) const;
    /// What the threads that have left allocated.
    std::uint64_t bytes_allocated_by_ended() const { return bytes_allocated_by_ended_; }

    // The two sides of a safepoint: see safepoint.hpp.

    void run_stopped(thread& self, function_ref<void()> operation);
    /// As `run_stopped`, at a moment when no thread is in a critical section. The caller is in none.
    void run_collection(thread& self, function_ref<void()> collection);
    /// For a running thread: whether it is within an operation of its own.
    bool is_stopped() const { return is_stopped_; }
    void stand_still(thread& self);
    /// Stops the world for good: any other thread blocks for ever when it next tries to run.
    void halt_others(thread& self);
    critical_sections critical;

    // For the constructor and destructor of `thread`.

    /// Throws std::bad_alloc.
    thread_control& take_control(thread& owner);
    void give_back(thread_control& control) noexcept;
    gauge java_stack_memory;

private:
    void stop_others(thread& self);
    void await_safe_others(thread& self);
    void resume_others();
    void await_critical_sections(thread& self);

    runtime& vm_;

    turn_lock turn_;
    std::vector<thread*> threads_;
    std::uint64_t bytes_allocated_by_ended_ = 0;
    bool is_stopped_ = false;
    /// Whether threads in critical sections may run although the world is stopped.
    std::atomic<bool> is_draining_{false};
    /// Counts the times that the world has resumed.
    futex::word resumptions_{0};
    /// Threads in `stand_still`.
    std::atomic<std::uint32_t> standing_{0};

    std::mutex controls_mutex_;
    std::deque<thread_control> controls_;
    thread_control* unused_controls_ = nullptr;
    std::uint64_t threads_made_ = 0;
};

}  // namespace vmkit
