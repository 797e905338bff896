#pragma once

#include <vmkit/runtime/locks/parking_lot.hpp>
#include <vmkit/runtime/threads/thread_control.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/fibonacci_hash.hpp>

namespace vmkit {

VMKIT_DECL void parking_lot::queue::push(parked_thread& added) {
    parked_thread* const oldest = first.load(std::memory_order_relaxed);
    if (oldest == nullptr) {
        added.next = added.previous = &added;
        first.store(&added, std::memory_order_relaxed);
        return;
    }
    added.next = oldest;
    added.previous = oldest->previous;
    added.previous->next = oldest->previous = &added;
}

VMKIT_DECL void parking_lot::queue::unlink(parked_thread& removed) {
    if (first.load(std::memory_order_relaxed) == &removed) first.store(after(removed), std::memory_order_relaxed);
    removed.previous->next = removed.next;
    removed.next->previous = removed.previous;
}

/// Once it is released the thread may return, and even end. Its control outlives it.
VMKIT_DECL thread_control* parking_lot::queue::release(parked_thread& removed) {
    thread_control* const control = removed.owner.control;
    unlink(removed);
    removed.now.store(parked_thread::stage::released, std::memory_order_release);
    return control;
}

VMKIT_DECL parked_thread* parking_lot::queue::first_of(const object* target) const {
    parked_thread* member = first.load(std::memory_order_relaxed);
    while (member != nullptr && member->target != target) member = after(*member);
    return member;
}

VMKIT_DECL parking_lot::queue& parking_lot::queue_of(const object* target, bool is_entering) {
    const std::uint64_t index = fibonacci_hash(address_of(target) / object_alignment, index_bits);
    return queues_[is_entering ? index : index + queues_.size() / 2];
}

VMKIT_DECL bool parking_lot::add_if(parked_thread& added, function_ref<bool()> must_wait) {
    queue& joined = queue_of(added, added.now.load(std::memory_order_relaxed));
    const std::lock_guard guard{joined.mutex};
    if (!must_wait()) return false;
    joined.push(added);
    return true;
}

VMKIT_DECL parked_thread::stage parking_lot::remove(parked_thread& removed) {
    const parked_thread::stage seen = removed.now.load(std::memory_order_acquire);
    if (seen == parked_thread::stage::released) return seen;
    queue& left = queue_of(removed, seen);
    const std::lock_guard guard{left.mutex};
    const parked_thread::stage latest = removed.now.load(std::memory_order_relaxed);
    if (latest != parked_thread::stage::released) left.release(removed);
    return latest;
}

VMKIT_DECL void parking_lot::wake_one(const object* target, std::uint32_t token) noexcept {
    queue& searched = queue_of(target, true);
    std::unique_lock guard{searched.mutex};
    for (parked_thread* member = searched.first_of(target); member != nullptr; member = searched.after(*member)) {
        if (member->target != target || member->token != token) continue;
        thread_control* const woken = searched.release(*member);
        guard.unlock();
        return woken->wakeup.signal();
    }
}

VMKIT_DECL bool parking_lot::notify(const object* target, bool all, function_ref<void(thread&)> visit) {
    // A waiter joins while it holds the object's lock, so the caller cannot miss one.
    queue& searched = queue_of(target, false);
    if (searched.first.load(std::memory_order_relaxed) == nullptr) return false;

    const std::lock_guard guard{searched.mutex};
    bool found_any = false;
    for (parked_thread* member = searched.first_of(target); member != nullptr; member = searched.after(*member)) {
        if (member->target != target || member->now.load() != parked_thread::stage::waiting) continue;
        visit(member->owner);
        member->now.store(parked_thread::stage::notified, std::memory_order_release);
        found_any = true;
        if (!all) break;
    }
    return found_any;
}

// Threads are notified in their order, so if any of an object's is, its first one is.

VMKIT_DECL bool parking_lot::has_notified(const object* target) {
    queue& searched = queue_of(target, false);
    if (searched.first.load(std::memory_order_relaxed) == nullptr) return false;
    const std::lock_guard guard{searched.mutex};
    const parked_thread* const first = searched.first_of(target);
    return first != nullptr && first->now.load() == parked_thread::stage::notified;
}

VMKIT_DECL thread_control* parking_lot::release_notified(const object* target) {
    queue& searched = queue_of(target, false);
    const std::lock_guard guard{searched.mutex};
    parked_thread* const first = searched.first_of(target);
    return first != nullptr && first->now.load() == parked_thread::stage::notified ? searched.release(*first) : nullptr;
}

VMKIT_DECL void parking_lot::objects_moved() {
    const auto drain = [](queue& from, auto destination_of) {
        while (parked_thread* const member = from.first.load(std::memory_order_relaxed)) {
            from.unlink(*member);
            destination_of(*member).push(*member);
        }
    };
    queue all;
    for (queue& each : queues_) drain(each, [&](const parked_thread&) -> queue& { return all; });
    drain(all, [this](const parked_thread& member) -> queue& { return queue_of(member, member.now.load()); });
}

}  // namespace vmkit
