#pragma once

#include <utility>

#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/locks/monitor_table.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/ports/library.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit {
namespace locking {

/// A few microseconds: less than sleeping and being woken would cost.
constexpr int spin_limit = 100;

/// That of its control, unless it runs a continuation that has its own Thread.
inline std::uint32_t id_of(const thread& self) { return status::thin_owner_of(self.thin_lock_word); }

[[noreturn]] inline void throw_not_owner(thread& self) {
    throw_new(self, "java/lang/IllegalMonitorStateException", "current thread is not owner");
}

/// Gives another thread a moment to release its thin lock, which spares the object a monitor. Returns whether it
/// entered.
inline bool spin_while_thin(thread& self, object* target) {
    for (int spins = 0; spins < spin_limit; ++spins) {
        if (status::state_of(target->status_word.load(std::memory_order_relaxed)) != status::thin_locked) break;
        spin_pause();
    }
    return try_enter_monitor(self, target);
}

inline bool spin_for(owned_lock& lock, std::uint32_t lock_id) {
    for (int spins = 0; spins < spin_limit; ++spins) {
        if (lock.try_lock(lock_id)) return true;
        spin_pause();
    }
    return false;
}

/// Keeps a monitor from being deflated while the thread blocks or waits on it.
class await_scope {
public:
    await_scope(thread& self, monitor& awaited) : self_{self} {
        awaited.users.fetch_add(1);
        self.control->awaited.store(&awaited, std::memory_order_release);
    }
    await_scope(const await_scope&) = delete;
    await_scope& operator=(const await_scope&) = delete;
    ~await_scope() {
        self_.control->awaited.exchange(nullptr)->users.fetch_sub(1);
        self_.vm.jdk->set_thread_status(self_, thread_status::runnable);
    }

private:
    thread& self_;
};

inline bool lock_until(thread& self, monitor& wanted, deadline limit) {
    const safe_scope safe{self};
    return wanted.lock.lock(id_of(self), limit);
}

/// A cancellation does not wake a thread that waits for a lock, so one that may get it checks now and then. Any call of
/// the host's may be cancelled, but only one with a limit is in a hurry.
inline deadline next_cancellation_check(const thread& self) {
    using std::chrono::milliseconds;
    if (self.innermost_limit != nullptr || self.is_cancelling.load()) return deadline_after(milliseconds{10});
    return self.host_calls != 0 ? deadline_after(milliseconds{200}) : no_deadline;
}

/// Within an `await_scope`. `is_reentry` is for the end of Object.wait.
inline void block_for(thread& self, monitor& wanted, bool is_reentry) {
    ++self.control->blocked_count;
    self.vm.jdk->set_thread_status(self, thread_status::blocked);
    const events::stopwatch<events::contention> blocking{self.vm};
    do {
        cancellation_point_at_monitor(self, is_reentry);
    } while (!lock_until(self, wanted, next_cancellation_check(self)));
    blocking.announce(
        [&](events::interval time) { return events::contention{events::name_of(class_of(wanted.target)), time}; });
}

/// A continuation's resumer goes no further until that suspends or ends, so waiting for it would be for ever.
inline void refuse_resumers_monitor(thread& self, const monitor& wanted) {
    if (self.mounted == nullptr || self.vm.threads->with_lock_id(wanted.lock.owner()) != &self) return;
    throw_new(self, "java/lang/IllegalStateException",
              "Deadlock: the monitor is held by the thread that resumed this continuation");
}

inline void enter_inflated(thread& self, object* target) {
    monitor_table& table = *self.vm.monitors;
    monitor& wanted = table.inflate(target);
    if (wanted.lock.owner() == id_of(self)) {
        ++wanted.reentries;
    } else if (!spin_for(wanted.lock, id_of(self))) {
        refuse_resumers_monitor(self, wanted);
        const await_scope awaiting{self, wanted};
        block_for(self, wanted, false);
    }
    if (table.is_crowded()) stop_the_world(self, [&] { table.deflate_idle(); });
}

/// Gives up the last entry. The notified thread that this wakes wakes the next when it releases in its turn.
inline void release(monitor& held) {
    thread_control* const next = held.notified.pop();
    if (next != nullptr) next->stage.store(wait_stage::released, std::memory_order_release);
    held.lock.unlock();
    if (next != nullptr) next->wakeup.signal();
}

/// Null for a thin lock, on which nothing can be waiting.
inline monitor* monitor_to_notify(thread& self, object* target) {
    if (!holds_monitor(self, target)) throw_not_owner(self);
    const std::uint32_t word = target->status_word.load();
    return status::state_of(word) == status::inflated ? &self.vm.monitors->named_by(word) : nullptr;
}

/// Returns whether a thread was waiting.
inline bool notify_next(thread& self, monitor& held) {
    thread_control* const waiter = held.waiting.pop();
    if (waiter == nullptr) return false;
    waiter->stage.store(wait_stage::notified, std::memory_order_release);
    held.notified.push(*waiter);
    self.vm.jdk->set_thread_status(*waiter->owner.load(), thread_status::blocked);
    return true;
}

/// Releases the monitor, waits, and enters it again. Returns whether the thread was notified.
inline bool await_notification(thread& self, monitor& held, deadline limit, thread_status shown) {
    thread_control& control = *self.control;
    library& jdk = *self.vm.jdk;
    const await_scope awaiting{self, held};
    ++control.waited_count;
    jdk.set_thread_status(self, shown);
    control.stage.store(wait_stage::waiting, std::memory_order_relaxed);
    held.waiting.push(control);
    const std::uint32_t reentries = std::exchange(held.reentries, 0);
    release(held);

    while (control.stage.load() == wait_stage::waiting && !must_stop_waiting(self)) {
        const safe_scope safe{self};
        if (!control.wakeup.wait(limit)) break;
    }

    if (!spin_for(held.lock, id_of(self))) block_for(self, held, true);
    held.reentries = reentries;
    const wait_stage stage = control.stage.exchange(wait_stage::released);
    if (stage == wait_stage::waiting) held.waiting.remove(control);
    if (stage == wait_stage::notified) held.notified.remove(control);
    return stage != wait_stage::waiting;
}

}  // namespace locking

VMKIT_DECL bool try_enter_monitor(thread& self, object* target) noexcept {
    const std::uint32_t lock_id = locking::id_of(self);
    std::uint32_t word = target->status_word.load(std::memory_order_acquire);
    if (status::state_of(word) == status::inflated) {
        monitor& wanted = self.vm.monitors->named_by(word);
        if (wanted.lock.owner() != lock_id) return wanted.lock.try_lock(lock_id);
        ++wanted.reentries;
        return true;
    }
    if (status::is_plain(word)) return target->status_word.compare_exchange_strong(word, word | self.thin_lock_word);
    return status::state_of(word) == status::thin_locked && status::thin_owner_of(word) == lock_id &&
           status::reentries_of(word) != status::max_reentries &&
           target->status_word.compare_exchange_strong(word, word + status::one_reentry);
}

VMKIT_DECL bool try_exit_monitor(thread& self, object* target) noexcept {
    const std::uint32_t lock_id = locking::id_of(self);
    std::uint32_t word = target->status_word.load();
    while (status::state_of(word) == status::thin_locked && status::thin_owner_of(word) == lock_id) {
        const bool is_last = status::reentries_of(word) == 0;
        const std::uint32_t exited = is_last ? status::with(word, status::unlocked, 0) : word - status::one_reentry;
        if (target->status_word.compare_exchange_weak(word, exited)) return true;
    }
    if (status::state_of(word) != status::inflated) return false;

    monitor& held = self.vm.monitors->named_by(word);
    if (held.lock.owner() != lock_id) return false;
    if (held.reentries != 0) {
        --held.reentries;
    } else {
        locking::release(held);
    }
    return true;
}

VMKIT_DECL void enter_monitor(thread& self, object* target) {
    if (try_enter_monitor(self, target) || locking::spin_while_thin(self, target)) return;
    locking::enter_inflated(self, target);
}

VMKIT_DECL void exit_monitor(thread& self, object* target) {
    if (!try_exit_monitor(self, target)) locking::throw_not_owner(self);
}

VMKIT_DECL bool holds_monitor(thread& self, object* target) {
    return self.vm.monitors->owner_of(target) == locking::id_of(self);
}

VMKIT_DECL void enter_unscoped_monitor(thread& self, object* target) {
    // A thin lock is recorded nowhere but in its object, so it could not be found again.
    self.control->has_unscoped_locks = true;
    locking::enter_inflated(self, target);
    ++self.unscoped_locks;
}

VMKIT_DECL void exit_unscoped_monitor(thread& self, object* target) {
    exit_monitor(self, target);
    --self.unscoped_locks;
}

VMKIT_DECL void release_unscoped_monitors(thread& self) {
    if (!self.control->has_unscoped_locks) return;
    for (monitor* const held : self.vm.monitors->owned_by(locking::id_of(self))) {
        held->reentries = 0;
        locking::release(*held);
    }
    self.control->has_unscoped_locks = false;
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
        if (locking::await_notification(self, self.vm.monitors->inflate(target), limit, shown)) return;
    }
    if (jdk.is_interrupted(self, true)) throw_new(self, "java/lang/InterruptedException");
}

VMKIT_DECL void notify_one(thread& self, object* target) {
    if (monitor* const held = locking::monitor_to_notify(self, target)) locking::notify_next(self, *held);
}

VMKIT_DECL void notify_all(thread& self, object* target) {
    monitor* const held = locking::monitor_to_notify(self, target);
    while (held != nullptr && locking::notify_next(self, *held)) {
    }
}

}  // namespace vmkit
