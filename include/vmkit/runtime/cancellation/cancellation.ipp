#pragma once

#include <unistd.h>

#include <algorithm>
#include <utility>

#include <vmkit/runtime/cancellation/call_limit.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/cancellation/cancellation_service.hpp>
#include <vmkit/runtime/cancellation/cancellation_state.hpp>
#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/cancellation/finally_blocks.hpp>
#include <vmkit/runtime/cancellation/memory_fault.hpp>
#include <vmkit/runtime/cancellation/stop_and_suspend.hpp>
#include <vmkit/runtime/classes/method.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/ports/library.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_control.hpp>

// Whoever asks for a poll stores the reason and then the limit. A thread that withdraws one stores the limit and then
// loads the reasons. All are sequentially consistent, so no request is lost.

namespace vmkit {
namespace cancelling {

inline bool is_cancelled_by_closing(const thread& asked) { return asked.host_calls != 0 && is_closing(asked.vm); }

inline bool has_any_request(const thread& self) {
    if (is_closed(self.vm) || is_cancelled_by_closing(self)) return true;
    if (self.cancellation != nullptr && self.cancellation->exit) return true;
    if (has_memory_fault(self) || is_stopped_or_suspended(self)) return true;
    for (const call_limit* each = self.innermost_limit; each != nullptr; each = each->outer) {
        if (each->request() != nullptr) return true;
    }
    return false;
}

/// After one request has been met. Returns whether there is another.
inline bool review_requests(thread& self) {
    self.is_cancelling.store(false);
    const bool goes_on = has_any_request(self);
    if (goes_on) {
        // Whoever saw the flag down just now has withdrawn the poll, or has ceased to watch this thread.
        self.is_cancelling.store(true);
        request_poll(self);
        if (cancellation_service* const service = self.vm.canceller.load()) service->watch_cancelling_threads();
    }
    review_poll(self);
    return goes_on;
}

inline bool has_application_calls(const thread& self, unsigned skipped) {
    for (stack_walk walk{self}; walk; ++walk) {
        if (skipped > 0) {
            --skipped;
        } else if (is_application_code(walk.running())) {
            return true;
        }
    }
    return false;
}

inline bool has_interrupt_of_its_own(const thread& self) {
    return self.cancellation->was_interrupted ||
           self.control->interrupts.load() != self.cancellation->earlier_interrupts;
}

}  // namespace cancelling

VMKIT_DECL void throw_memory_fault(thread& self) {
    self.control->fault_shield_depth.store(-1);
    cancelling::review_requests(self);
    throw_new(self, "java/lang/InternalError", "a fault occurred in a recent unsafe memory access operation");
}

VMKIT_DECL void resume_thread(thread& target) {
    if (target.is_suspended.exchange(false)) target.control->wakeup.signal();
}

VMKIT_DECL void await_resumption(thread& self) {
    while (self.is_suspended.load() && pending_cancellation(self) == nullptr) {
        const safe_scope safe{self};
        self.control->wakeup.wait();
    }
    if (self.is_cancelling.load() && !cancelling::has_any_request(self)) cancelling::review_requests(self);
}

VMKIT_DECL void throw_if_stopped(thread& self) {
    if (self.async_exception == nullptr) return;
    object* const throwable = std::exchange(self.async_exception, nullptr);
    cancelling::review_requests(self);
    throw_object(self, throwable);
}

VMKIT_DECL void review_poll(thread& self) {
    if (pending_cancellation(self) != nullptr || is_memory_fault_due(self) || is_stopped_or_suspended(self)) return;
    withdraw_poll(self);
    if (self.must_stand_still.load() || pending_cancellation(self) != nullptr) request_poll(self);
}

VMKIT_DECL void wake_for_cancellation(thread& target) noexcept {
    target.is_cancelling.store(true);
    request_poll(target);
    target.control->wakeup.signal();
    target.control->permit.signal();
}

VMKIT_DECL const cancellation_request* pending_cancellation(const thread& asked) {
    if (!asked.is_cancelling.load()) return nullptr;
    if (is_closed(asked.vm) || (asked.shield_depth == 0 && cancelling::is_cancelled_by_closing(asked))) {
        return &asked.vm.embedded->closing;
    }
    const cancellation_state* const state = asked.cancellation.get();
    if (state != nullptr && state->exit && asked.shield_depth <= state->exit_shield_depth) return &*state->exit;
    const cancellation_request* outermost = nullptr;
    for (const call_limit* each = asked.innermost_limit; each != nullptr; each = each->outer) {
        if (each->is_due()) outermost = each->request();
    }
    return outermost;
}

VMKIT_DECL bool may_finish_finally(const thread& asked) {
    for (const call_limit* each = asked.innermost_limit; each != nullptr; each = each->outer) {
        if (each->is_due() && !waits_for_finally(each->request()->cause)) return false;
    }
    return !is_closed(asked.vm);
}

VMKIT_DECL const cancellation_request* due_cancellation(const thread& asked) {
    const cancellation_request* const pending = pending_cancellation(asked);
    return pending != nullptr && may_finish_finally(asked) && is_in_finally(asked, asked.top_frame) ? nullptr : pending;
}

VMKIT_DECL const cancellation_request* deliver_due_cancellation(thread& target) {
    const cancellation_request* const due = due_cancellation(target);
    for (call_limit* each = target.innermost_limit; due != nullptr && each != nullptr; each = each->outer) {
        each->was_delivered |= each->is_due();
    }
    return due;
}

VMKIT_DECL void finish_cancellation(thread& self, bool was_interrupted) noexcept {
    const bool goes_on = cancelling::review_requests(self);
    cancellation_service& service = *self.vm.canceller.load();
    if (was_interrupted) service.set_interrupted(self, true);
    if (self.cancellation == nullptr) return;

    if (self.cancellation->interrupts != 0 && !was_interrupted) {
        service.set_interrupted(self, cancelling::has_interrupt_of_its_own(self));
    }
    self.cancellation->used_handlers.clear();
    if (!goes_on) *self.cancellation = {};
}

VMKIT_DECL void withdraw_interrupt(thread& self) noexcept {
    if (self.cancellation == nullptr || self.cancellation->interrupts == 0) return;
    self.vm.canceller.load()->set_interrupted(self, false);
}

VMKIT_DECL void cancellation_shield::let_through() noexcept {
    if (self_.cancellation != nullptr) {
        self_.cancellation->exit_shield_depth = std::min(self_.cancellation->exit_shield_depth, self_.shield_depth);
    }
    if (pending_cancellation(self_) != nullptr || is_memory_fault_due(self_)) request_poll(self_);
}

VMKIT_DECL bool must_stop_waiting(thread& self) {
    review_exit(self);
    if (self.async_exception != nullptr) return true;
    if (due_cancellation(self) == nullptr) return self.vm.jdk->is_interrupted(self, false);
    if (is_closed(self.vm)) leave_closed_vm(self);
    interrupt_for_cancellation(self);

    // Code such as StampedLock answers each interrupt by blocking again. It must not spin until it is done.
    constexpr unsigned prompt_interrupts = 64;
    constexpr useconds_t nap = 1000;
    if (self.cancellation->interrupts > prompt_interrupts) {
        const safe_scope safe{self};
        ::usleep(nap);
    }
    return true;
}

VMKIT_DECL void interrupt_for_cancellation(thread& target) {
    cancellation_state& state = cancellation_state_of(target);
    deliver_due_cancellation(target);
    if (state.interrupts++ == 0) {
        state.earlier_interrupts = target.control->interrupts.load();
        state.was_interrupted = target.vm.jdk->is_interrupted(target, false);
    }
    target.vm.canceller.load()->set_interrupted(target, true);
}

VMKIT_DECL void begin_exit(thread& self, int status) {
    cancellation_state& state = cancellation_state_of(self);
    if (!state.exit) {
        state.exit = {cancellation_cause::exit, status, std::chrono::steady_clock::now()};
        state.exit_host_calls = self.host_calls;
    }
    state.exit_shield_depth = self.shield_depth;
    self.is_cancelling.store(true);
    request_poll(self);
    self.vm.canceller.load()->watch_cancelling_threads();
    throw_cancellation(self);
}

VMKIT_DECL std::optional<int> end_exit(thread& self) noexcept {
    if (self.cancellation == nullptr || !self.cancellation->exit ||
        self.cancellation->exit_host_calls < self.host_calls)
        return std::nullopt;
    const int status = self.cancellation->exit->status;
    self.cancellation->exit.reset();
    finish_cancellation(self, false);
    return status;
}

VMKIT_DECL void review_exit(thread& self, unsigned new_calls) {
    if (self.cancellation == nullptr || !self.cancellation->exit || self.cancellation->exit_host_calls != 0) return;
    if (!cancelling::has_application_calls(self, new_calls)) end_exit(self);
}

}  // namespace vmkit
