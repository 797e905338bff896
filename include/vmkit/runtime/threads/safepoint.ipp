#pragma once

#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/ports/embedder.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/back_off.hpp>
#include <vmkit/runtime/threads/handshake.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>
#include <vmkit/support/float_mode.hpp>

// The stopping thread stores `must_stand_still` and `poll_requested`, and then loads `state`; a thread that starts to
// run stores `state` and then loads its limit. All these are sequentially consistent, so at least one of the two sees
// the other's store.

namespace vmkit {

VMKIT_DECL void thread_registry::stop_others(thread& self) {
    // Those whom the last stop held get going first, or a thread that collects in a loop would starve them.
    back_off_until([&] { return standing_.load() == 0; });
    for (thread* const other : threads_) {
        if (other == &self) continue;
        other->must_stand_still.store(true);
        request_poll(*other);
    }
    if (vm_.embedded != nullptr) vm_.embedded->crossings.fence_others();
    await_safe_others(self);
    is_stopped_ = true;
}

VMKIT_DECL void thread_registry::await_safe_others(thread& self) {
    for (thread* const other : threads_) {
        if (other != &self) back_off_until([&] { return other->state.load() == thread_state::safe; });
    }
}

VMKIT_DECL void thread_registry::resume_others() {
    is_stopped_ = false;
    for (thread* const other : threads_) {
        if (!other->must_stand_still.load()) continue;
        withdraw_poll(*other);
        if (other->is_cancelling.load()) request_poll(*other);
        other->must_stand_still.store(false);
    }
    resumptions_.fetch_add(1);
    if (standing_.load() != 0) futex::wake_all(resumptions_);
}

VMKIT_DECL void thread_registry::run_stopped(thread& self, function_ref<void()> operation) {
    const list_scope held{*this};
    if (is_stopped_) return operation();

    const float_mode::java_scope arithmetic;  // A collector's estimates must not trap, here or in its workers.
    const events::stopwatch<events::safepoint> pause{vm_};
    stop_others(self);
    const events::clock::time_point reached = events::clock::now();
    const auto resume = [&] {
        pause.announce([&](events::interval time) { return events::safepoint{time, reached}; });
        resume_others();
    };
    try {
        operation();
    } catch (...) {
        resume();
        throw;
    }
    resume();
}

VMKIT_DECL void thread_registry::await_critical_sections(thread& self) {
    if (critical.is_empty()) return;
    if (!is_stopped_) {
        const safe_scope safe{self};
        return critical.await_empty();
    }
    // An operation of this thread's has run out of heap. The others need the VM to end their sections, and stand still
    // again as soon as they have, in the same native method.
    is_draining_.store(true);
    resumptions_.fetch_add(1);
    futex::wake_all(resumptions_);
    critical.await_empty();
    is_draining_.store(false);
    await_safe_others(self);
}

VMKIT_DECL void thread_registry::run_collection(thread& self, function_ref<void()> collection) {
    const critical_sections::pending_collection pending{critical};
    for (bool has_run = false; !has_run;) {
        await_critical_sections(self);
        run_stopped(self, [&] {
            has_run = critical.is_empty();  // The end of another collection may have let threads in.
            if (has_run) collection();
        });
    }
}

VMKIT_DECL void thread_registry::stand_still(thread& self) {
    standing_.fetch_add(1);
    for (;;) {
        const std::uint32_t resumed = resumptions_.load();
        if (!self.must_stand_still.load()) break;
        if (self.critical_depth != 0 && is_draining_.load()) break;
        become_safe(self);
        futex::wait(resumptions_, resumed);
        self.state.exchange(thread_state::running);
    }
    standing_.fetch_sub(1);
}

VMKIT_DECL void thread_registry::halt_others(thread& self) {
    const list_scope held{*this};
    turn_.lock();
    if (!is_stopped_) stop_others(self);
}

VMKIT_DECL void poll_safepoint(thread& self) {
    if (self.must_stand_still.load()) self.vm.threads->stand_still(self);
    run_handshakes(self);  // After standing still, when the thread was safe and another may have begun one.
    if (is_poll_requested(self)) review_poll(self);
}

VMKIT_DECL void stop_the_world(thread& self, function_ref<void()> operation) {
    self.vm.threads->run_stopped(self, operation);
}

}  // namespace vmkit
