#pragma once

#include <chrono>
#include <new>
#include <thread>

#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/stop_and_suspend.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/locks/awaited_lock.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit {
namespace locking {

[[noreturn]] inline void throw_not_owner(thread& self) {
    throw_new(self, "java/lang/IllegalMonitorStateException", "current thread is not owner");
}

/// A continuation's resumer goes no further until that suspends or ends, so waiting for it would be for ever.
inline void refuse_resumers_monitor(thread& self, const object* wanted) {
    if (self.mounted == nullptr) return;
    bool is_resumers = false;
    self.held_locks.for_each_object([&](const object* held) { is_resumers |= held == wanted; });
    if (!is_resumers) return;
    throw_new(self, "java/lang/IllegalStateException",
              "Deadlock: the monitor is held by the thread that resumed this continuation");
}

/// Frees the lock of a first entry. The notified thread that this wakes wakes the next when it releases in its turn.
inline void release(thread& self, address entry) {
    object* const target = lock_stack::object_of(entry);
    parking_lot& parked = *self.vm.parked;
    thread_control* const next = (entry & lock_stack::owes_wakeup) != 0 ? parked.release_notified(target) : nullptr;
    self.vm.locks->release(self, target, parked);
    if (next != nullptr) next->wakeup.signal();
}

inline void exit_entry(thread& self, address* entry) {
    const address exited = *entry;
    self.held_locks.erase(entry);
    if ((exited & lock_stack::reentry) == 0) release(self, exited);
}

/// Releases every monitor that the running Java thread has entered.
inline void exit_all_entries(thread& self) {
    while (*self.held_locks.newest != 0) exit_entry(self, self.held_locks.newest);
}

inline address& first_entry(thread& self, const object* held) {
    return *self.held_locks.find(held, lock_stack::reentry);
}

inline void notify(thread& self, object* target, bool all) {
    if (!holds_monitor(self, target)) throw_not_owner(self);
    const auto block = [&](thread& waiter) { self.vm.jdk->set_thread_status(waiter, thread_status::blocked); };
    if (self.vm.parked->notify(target, all, block))
        lock_stack::add_tag(first_entry(self, target), lock_stack::owes_wakeup);
}

/// Object.wait must return with the lock, even if the policy has no memory for it at first.
inline void insist_on(thread& self, awaited_lock& request) {
    while (!self.vm.locks->try_acquire(self, request.target())) {
        try {
            return self.vm.locks->acquire(request);
        } catch (const std::bad_alloc&) {
            const safe_scope safe{self};
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
    }
}

/// The end of Object.wait. The thread has kept its entries meanwhile, and loses them only if the VM closes.
inline void reacquire(thread& self, awaited_lock& request) {
    try {
        insist_on(self, request);
    } catch (...) {
        while (address* const entry = self.held_locks.find(request.target())) self.held_locks.erase(entry);
        throw;
    }
    if (self.vm.parked->has_notified(request.target())) {
        lock_stack::add_tag(first_entry(self, request.target()), lock_stack::owes_wakeup);
    }
    request.finish();
}

/// Releases the monitor, waits, and enters it again. Returns whether the thread was notified.
inline bool await_notification(thread& self, object* target, deadline limit, thread_status shown) {
    using stage = parked_thread::stage;
    awaited_lock request{self, target};
    request.begin_waiting(shown);
    parked_thread parked{self, request.cell(), stage::waiting};
    self.vm.parked->add_if(parked, [] { return true; });
    release(self, first_entry(self, target));

    while (parked.now.load() == stage::waiting && !must_stop_waiting(self)) {
        const safe_scope safe{self};
        if (!self.control->wakeup.wait(limit)) break;
    }
    const bool was_notified = self.vm.parked->remove(parked) != stage::waiting;
    reacquire(self, request);
    return was_notified;
}

}  // namespace locking

VMKIT_DECL bool try_enter_monitor(thread& self, object* target) noexcept {
    lock_stack& held = self.held_locks;
    if (held.is_full()) return false;
    const bool is_first = self.vm.locks->try_acquire(self, target);
    if (!is_first && held.find(target) == nullptr) return false;
    held.push(address_of(target) | (is_first ? 0 : lock_stack::reentry));
    return true;
}

VMKIT_DECL bool try_exit_monitor(thread& self, object* target) noexcept {
    address* const entry = self.held_locks.find(target);
    if (entry != nullptr) locking::exit_entry(self, entry);
    return entry != nullptr;
}

VMKIT_DECL void enter_monitor(thread& self, object* target) {
    self.held_locks.reserve();
    if (try_enter_monitor(self, target)) return;
    locking::refuse_resumers_monitor(self, target);
    locking::awaited_lock request{self, target};
    self.vm.locks->acquire(request);
    self.held_locks.push(address_of(request.target()));
    request.finish();
}

VMKIT_DECL void exit_monitor(thread& self, object* target) {
    if (!try_exit_monitor(self, target)) locking::throw_not_owner(self);
}

VMKIT_DECL bool holds_monitor(thread& self, object* target) { return self.held_locks.find(target) != nullptr; }

VMKIT_DECL void enter_unscoped_monitor(thread& self, object* target) {
    enter_monitor(self, target);
    ++self.unscoped_locks;
}

VMKIT_DECL void exit_unscoped_monitor(thread& self, object* target) {
    exit_monitor(self, target);
    --self.unscoped_locks;
}

VMKIT_DECL void release_unscoped_monitors(thread& self) { locking::exit_all_entries(self); }

VMKIT_DECL void begin_lock_owner(thread& self) {
    self.held_locks.reserve();
    self.held_locks.push(0);
}

VMKIT_DECL void end_lock_owner(thread& self) noexcept {
    locking::exit_all_entries(self);
    self.held_locks.erase(self.held_locks.newest);
}

VMKIT_DECL void for_each_held_lock(thread& holder, function_ref<void(object*)> visit) {
    const object* const awaited = std::atomic_ref{holder.awaited_lock}.load(std::memory_order_acquire);
    holder.held_locks.for_each_object([&](object* entered) {
        if (entered != awaited) visit(entered);
    });
}

VMKIT_DECL void note_moved_locks(runtime& vm) {
    vm.parked->objects_moved();
    vm.locks->objects_moved([&](function_ref<void(object*)> visit) {
        vm.threads->for_each([&](thread& holder) { for_each_held_lock(holder, visit); });
    });
}

VMKIT_DECL void wait_on(thread& self, object* target, std::int64_t milliseconds) {
    if (milliseconds < 0) throw_new(self, "java/lang/IllegalArgumentException", "timeout value is negative");
    if (!holds_monitor(self, target)) locking::throw_not_owner(self);

    library& jdk = *self.vm.jdk;
    if (!jdk.is_interrupted(self, false)) {
        const bool is_timed = milliseconds != 0;
        const deadline limit = is_timed ? deadline_after(std::chrono::milliseconds{milliseconds}) : no_deadline;
        const thread_status shown = is_timed ? thread_status::timed_waiting : thread_status::waiting;
        // A thread that was both notified and interrupted returns normally, or the notification would be lost.
        if (locking::await_notification(self, target, limit, shown)) return;
    }
    throw_if_stopped(self);
    if (jdk.is_interrupted(self, true)) throw_new(self, "java/lang/InterruptedException");
}

VMKIT_DECL void notify_one(thread& self, object* target) { locking::notify(self, target, false); }

VMKIT_DECL void notify_all(thread& self, object* target) { locking::notify(self, target, true); }

}  // namespace vmkit
