#pragma once

#include <array>
#include <new>
#include <string_view>
#include <utility>

#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/continuations/continuation.hpp>
#include <vmkit/runtime/continuations/registry.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/frames/entry_frame.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/ports/library.hpp>
#include <vmkit/runtime/ports/speculation.hpp>
#include <vmkit/runtime/threads/java_thread.hpp>
#include <vmkit/runtime/threads/thread_control.hpp>
#include <vmkit/support/fatal.hpp>

namespace vmkit {

namespace detail {

[[noreturn, gnu::noinline]] inline void throw_wrong_stage(thread& self, continuation::stage found) {
    constexpr std::array<std::string_view, 4> states{"has not been started", "is running", "is suspended",
                                                     "has finished"};
    throw_new(self, "java/lang/IllegalStateException",
              formatted("The continuation {}", states[static_cast<std::size_t>(found)]));
}

}  // namespace detail

VMKIT_DECL continuation::continuation(runtime& vm, void* its_context) : context{its_context}, vm_{vm} {
    vm.continuations->add(*this);
}

VMKIT_DECL continuation::~continuation() {
    if (state() == stage::running) fatal("a continuation was destroyed while it was running");
    if (state() == stage::suspended) vm_.jdk->abandon(*this);
    end_own_thread();
    vm_.continuations->remove(*this);
}

VMKIT_DECL void continuation::end_own_thread() noexcept {
    if (own_thread_ != nullptr) std::exchange(own_thread_, nullptr)->end(vm_, java_thread_);
}

VMKIT_DECL void continuation::adopt_thread(thread& /*self*/, object* java_thread, own_thread& support) {
    if (is_settled_) vm_.continuations->unsettle(*this);
    java_thread_ = java_thread;
    own_thread_ = &support;
}

VMKIT_DECL std::optional<value> continuation::start(thread& self, method& target, std::span<const value> arguments) {
    continuation_run run{self, *this};
    claim(self, stage::fresh);
    returns_reference_ = target.result_type == basic_type::reference;
    mount(self, run);
    return unmount(self, run, vm_.code->run(self, push_callee(*run.entry, target, arguments)));
}

VMKIT_DECL std::optional<value> continuation::resume_throwing(thread& self, object* thrown) {
    return go_on(self, {}, require_non_null(self, thrown));
}

VMKIT_DECL std::optional<value> continuation::resume_with(thread& self, function_ref<value()> rest) {
    continuation_run run{self, *this};
    frame& top = remount(self, run);
    constexpr std::size_t greatest_builtin_frame = 5 * sizeof(value);  // As `run_as_builtin` has it.
    self.top_frame = &top;
    self.java_stack_pointer = address_of(&top) - greatest_builtin_frame;
    value result{};
    try {
        result = rest();
    } catch (...) {
        make_exception_pending(self);
    }
    return unmount(self, run, vm_.code->resume(self, top, result, suspended_at_));
}

VMKIT_DECL void continuation::claim(thread& self, stage expected) {
    classes::check_native_stack(self);
    if (!stage_.compare_exchange_strong(expected, stage::running)) detail::throw_wrong_stage(self, expected);
}

VMKIT_DECL void continuation::mount(thread& self, continuation_run& run) {
    if (is_settled_) vm_.continuations->unsettle(*this);
    run.entry = &push_entry_frame(self);
    if (own_thread_ != nullptr) mount_own_thread(self, run);
    run.outer_exception_ = std::exchange(self.exception, nullptr);
    self.mounted = &run;
    self.suspending = nullptr;
}

VMKIT_DECL void continuation::mount_own_thread(thread& self, continuation_run& run) {
    try {
        begin_lock_owner(self);
    } catch (const std::bad_alloc&) {
        stage_.store(frames_.extent() == 0 ? stage::fresh : stage::suspended, std::memory_order_release);
        throw;
    }
    run.entry->return_address = frame::thread_boundary;
    java_thread_ = exchange_java_thread(self, java_thread_);
    own_thread_->control.owner.store(&self, std::memory_order_release);
    own_thread_->control.carrier.store(self.control, std::memory_order_release);
}

VMKIT_DECL frame& continuation::remount(thread& self, continuation_run& run) {
    claim(self, stage::suspended);
    // The thread's reserve covers what the frames may yet use below the top one.
    if (self.java_stack_pointer < self.true_stack_limit + frames_.extent()) [[unlikely]] {
        stage_.store(stage::suspended, std::memory_order_release);
        throw_object(self, vm_.jdk->stack_overflow_error(self));
    }
    mount(self, run);
    frame& top = frames_.put_back(*run.entry);
    suspended_at_.stack_pointer += address_of(&top);
    if (invalidations_ != vm_.continuations->invalidations()) vm_.code->speculating->divert_from_invalid_code(top);
    return top;
}

VMKIT_DECL std::optional<value> continuation::unmount(thread& self, continuation_run& run, value result) {
    frame* const top = std::exchange(self.suspending, run.outer_suspending_);
    self.mounted = run.outer_;
    self.top_frame = run.outer_frame_;
    self.java_stack_pointer = run.outer_stack_pointer_;
    if (own_thread_ != nullptr) {
        end_lock_owner(self);
        self.unscoped_locks = run.unscoped_locks;
        java_thread_ = exchange_java_thread(self, java_thread_);
        own_thread_->control.owner.store(nullptr, std::memory_order_release);
        own_thread_->control.carrier.store(nullptr, std::memory_order_release);
    }
    if (top == nullptr) return finish(self, run, result);

    frames_.take(*top, *run.entry);
    suspended_at_ = {self.last_exit.first, self.last_exit.second - address_of(top)};
    invalidations_ = vm_.continuations->invalidations();
    self.exception = run.outer_exception_;
    stage_.store(stage::suspended, std::memory_order_release);
    return std::nullopt;
}

VMKIT_DECL value continuation::finish(thread& self, const continuation_run& run, value result) {
    frames_ = {};
    const bool threw = self.exception != nullptr;
    const rooted kept{self, returns_reference_ && !threw ? result.reference() : nullptr};
    end_own_thread();
    stage_.store(stage::finished, std::memory_order_release);
    if (threw) throw java_exception{};
    self.exception = run.outer_exception_;
    return kept.get() != nullptr ? value{kept.get()} : result;
}

}  // namespace vmkit
