#pragma once

#include <atomic>
#include <cstdint>

#include <vmkit/runtime/objects/object.hpp>
#include <vmkit/runtime/threads/thread_control.hpp>

namespace vmkit {

/// Threads in the order in which they came, as a ring through their own links.
class waiter_queue {
public:
    void push(thread_control& waiter) {
        if (first_ == nullptr) first_ = waiter.previous_waiter = &waiter;
        thread_control* const last = first_->previous_waiter;
        waiter.next_waiter = first_;
        waiter.previous_waiter = last;
        last->next_waiter = first_->previous_waiter = &waiter;
    }

    void remove(thread_control& waiter) {
        waiter.previous_waiter->next_waiter = waiter.next_waiter;
        waiter.next_waiter->previous_waiter = waiter.previous_waiter;
        if (first_ == &waiter) first_ = waiter.next_waiter == &waiter ? nullptr : waiter.next_waiter;
    }

    /// Null if there is none.
    thread_control* pop() {
        thread_control* const waiter = first_;
        if (waiter != nullptr) remove(*waiter);
        return waiter;
    }

private:
    thread_control* first_ = nullptr;
};

/// A mutex whose word names its owner.
class owned_lock {
public:
    owned_lock() = default;
    explicit owned_lock(std::uint32_t lock_id) : word_{lock_id} {}

    /// Zero if it is free.
    std::uint32_t owner() const { return word_.load(std::memory_order_relaxed) & ~has_sleepers; }

    bool try_lock(std::uint32_t lock_id) {
        std::uint32_t expected = 0;
        return owner() == 0 && word_.compare_exchange_strong(expected, lock_id);
    }

    /// Returns false if the deadline comes first.
    bool lock(std::uint32_t lock_id, deadline limit = no_deadline) {
        for (;;) {
            std::uint32_t seen = word_.load();
            // Whoever gets the lock this way cannot tell whether others still sleep, and so must assume it.
            const std::uint32_t wanted = (seen == 0 ? lock_id : seen) | has_sleepers;
            if (seen != wanted && !word_.compare_exchange_strong(seen, wanted)) continue;
            if (seen == 0) return true;
            if (has_passed(limit)) return false;
            futex::wait(word_, wanted, limit);
        }
    }

    void unlock() {
        if ((word_.exchange(0) & has_sleepers) != 0) futex::wake_one(word_);
    }

private:
    static constexpr std::uint32_t has_sleepers = 1U << 31;

    futex::word word_{0};
};

/// What an object's lock becomes when the status word cannot hold it: it is contended, waited on, entered very
/// often, or shares the word with a hash. It stays the object's until the world stops while it is idle.
struct monitor {
    owned_lock lock{};
    /// Entries beyond the first. Like the queues, it is the owner's to use.
    std::uint32_t reentries = 0;
    /// Threads that block or wait here.
    std::atomic<std::uint32_t> users{0};
    /// In a layout with no word for it, the object's identity hash or zero.
    std::atomic<std::uint32_t> hash{0};
    root_cell target = nullptr;
    waiter_queue waiting{};
    /// Woken one at a time, as the lock is released: woken sooner, they would only block on it.
    waiter_queue notified{};

    bool is_idle() const { return lock.owner() == 0 && users.load(std::memory_order_relaxed) == 0; }
};

}  // namespace vmkit
