#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include <vmkit/runtime/ports/heap_host.hpp>

namespace vmkit {

/// The monitors that a thread has entered and not yet exited, oldest first. It is the only record of who owns a lock
/// and how often, so a header needs no room for either, and the number of owners has no limit.
///
/// An entry is an object's address and some tags. An entry of zero is a boundary: those beneath it belong to another
/// Java thread, which resumed this one. Only the owner changes the stack, unless the world is stopped.
class lock_stack {
public:
    /// The owner held the lock already, so exiting leaves it locked.
    static constexpr address reentry = 1;
    /// Of a first entry: a notified thread has to be woken when it is exited.
    static constexpr address owes_wakeup = 2;
    static constexpr address tags = reentry | owes_wakeup;

    lock_stack() : entries_(initial_capacity) { point_at(0); }
    lock_stack(const lock_stack&) = delete;
    lock_stack& operator=(const lock_stack&) = delete;

    static object* object_of(address entry) { return pointer_at<object>(entry & ~tags); }

    bool is_full() const { return newest == last; }

    /// Makes room for one `push`. Throws std::bad_alloc.
    void reserve() {
        if (!is_full()) return;
        const std::lock_guard guard{growth_};
        const std::size_t used = entries_.size();
        entries_.resize(2 * used);
        point_at(used - 1);
    }

    void push(address entry) {
        publish(newest[1], entry);
        publish(newest, newest + 1);
    }

    void erase(address* entry) {
        for (; entry != newest; ++entry) publish(*entry, entry[1]);
        publish(newest, newest - 1);
    }

    static void add_tag(address& entry, address tag) { publish(entry, entry | tag); }

    /// The running Java thread's newest entry for `target` that has none of the tags in `without`, or null.
    address* find(const object* target, address without = 0) const {
        for (address* entry = newest; *entry != 0; --entry) {
            if (object_of(*entry) == target && (*entry & without) == 0) return entry;
        }
        return nullptr;
    }

    /// Calls `visit` with each object that has an entry, on either side of any boundary. Any running thread may ask,
    /// but while the owner runs too the answer may be out of date at once.
    void for_each_object(auto visit) {
        const std::lock_guard guard{growth_};
        for (address& each : used()) {
            const address entry = std::atomic_ref{each}.load(std::memory_order_acquire);
            if (entry != 0 && (entry & reentry) == 0) visit(object_of(entry));
        }
    }

    void visit_roots(root_visitor visit) {
        for (address& entry : used()) {
            root_cell cell = object_of(entry);
            if (cell == nullptr) continue;
            visit(cell);
            entry = address_of(cell) | (entry & tags);
        }
    }

    // Fast paths read both, and move the first.
    address* newest = nullptr;
    address* last = nullptr;

private:
    static constexpr std::size_t initial_capacity = 16;

    template <class T>
    static void publish(T& place, T stored) {
        std::atomic_ref{place}.store(stored, std::memory_order_release);
    }

    void point_at(std::size_t index) {
        newest = &entries_[index];
        last = &entries_.back();
    }
    std::span<address> used() { return {entries_.data(), std::atomic_ref{newest}.load(std::memory_order_acquire) + 1}; }

    /// The first is always a boundary.
    std::vector<address> entries_;
    std::mutex growth_;
};

}  // namespace vmkit
