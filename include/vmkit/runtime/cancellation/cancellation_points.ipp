#pragma once

#include <algorithm>
#include <new>
#include <optional>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/class_file.hpp>
#include <vmkit/code/body.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/cancellation/cancellation_service.hpp>
#include <vmkit/runtime/cancellation/cancellation_state.hpp>
#include <vmkit/runtime/cancellation/clean_up.hpp>
#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/cancellation/finally_blocks.hpp>
#include <vmkit/runtime/cancellation/memory_fault.hpp>
#include <vmkit/runtime/cancellation/stop_and_suspend.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit {
namespace cancelling {

inline std::optional<classfile::code_attribute> bytecode_of(const method& running) {
    const classfile::class_file& file = *running.holder->file;
    return file.code(file.methods[running.index]);
}

/// Whether the loop is one that the translator adds to a method with unbalanced locking, to find the monitors to
/// release. An exception thrown from there would leave them locked.
inline bool is_unlocking(const method& running, code::code_pointer loop) {
    const code::origin from = running.body->origin_of(loop);
    return from.copy == code::origin::outside_handlers ||
           opcode_at(running, from.bci) == classfile::opcode::monitorexit;
}

/// Lets the library's code go back to machine code while a cancellation is due.
///
/// Most of the library has no cancellation point, so interpreting it only delays the call's end. But its machine code
/// may have inlined application code, whose cancellation points only the interpreter sees. So the thread alternates: it
/// interprets for a number of polls, and then runs machine code until the next `request_poll`. That number grows with
/// the age of the request, so that a call of application code is met in the end, however rare it is.
inline void pace_library(thread& self, const cancellation_request& due) {
    constexpr std::uint64_t polls_per_period = 1024;
    constexpr std::chrono::milliseconds growth_period{50};
    if (self.library_stack_limit.load(std::memory_order_relaxed) != thread::poll_requested) return;
    std::uint64_t& polls = cancellation_state_of(self).library_polls;
    if (++polls % polls_per_period != 0) return;
    const auto periods = static_cast<std::uint64_t>((std::chrono::steady_clock::now() - due.made) / growth_period);
    if (polls / polls_per_period <= periods) return;

    polls = 0;
    self.library_stack_limit.store(self.true_stack_limit);
    if (self.must_stand_still.load() || self.has_handshakes.load()) request_poll(self);
}

/// Whether going from here to a handler could be part of an endless loop. Every cycle in bytecode has a back edge: a
/// branch, which leads to a `loop` instruction, or a handler that lies at or before an instruction which it covers.
inline bool can_close_a_cycle(const frame::frame_position& thrower) {
    if (code::instruction_at<code::header>(thrower.pc).opcode() == code::opcode_of<code::op::loop>) return true;
    const std::optional<classfile::code_attribute> code = bytecode_of(*thrower.running);
    if (!code) return false;
    const std::uint16_t bci = thrower.running->body->origin_of(thrower.pc).bci;
    for (const classfile::exception_handler each : code->handlers) {
        if (each.start_pc <= bci && bci < each.end_pc && each.handler_pc <= bci) return true;
    }
    return false;
}

/// Whether application code asked for the monitor that the thread waits for. That includes its call of a synchronized
/// method of the library: the method has done nothing yet, so an exception there leaves no state half changed.
inline bool is_application_locking(const thread& self) {
    stack_walk walk{self};
    if (!walk || walk.running().is_native()) return false;
    if (is_application_code(walk.running())) return true;
    if (!walk.running().is_synchronized() || walk.bci() != 0) return false;
    return !++walk || is_application_code(walk.running());
}

}  // namespace cancelling

VMKIT_DECL std::optional<classfile::opcode> opcode_at(const method& running, std::uint16_t bci) {
    const std::optional<classfile::code_attribute> code = cancelling::bytecode_of(running);
    return code ? std::optional{classfile::opcode{code->bytes[bci]}} : std::nullopt;
}

VMKIT_DECL bool is_application_code(const method& asked) {
    const java_class& holder = *asked.holder;
    const loader& defining = *holder.defining_loader;
    return !holder.honors_vm_annotations && !defining.is_boot_or_platform() && !defining.is_reflection_loader();
}

VMKIT_DECL void cancellation_point(thread& self) {
    await_resumption(self);
    if (is_closed(self.vm)) leave_closed_vm(self);
    const frame::frame_position position = self.top_frame->position();
    const bool is_entering = position.pc == nullptr;
    const auto may_throw = [&] { return is_entering || !cancelling::is_unlocking(*position.running, position.pc); };
    if (is_memory_fault_due(self) && may_throw()) throw_memory_fault(self);
    if (self.async_exception != nullptr && may_throw()) throw_if_stopped(self);
    review_exit(self, is_entering ? 1 : 0);
    const cancellation_request* const due = due_cancellation(self);
    if (due == nullptr) {
        if (is_in_finally(self, self.top_frame)) pace_finally(self);
        return;
    }
    if (!is_application_code(*position.running)) {
        self.vm.canceller.load()->poll_in_library(self, *position.running, is_entering);
        return cancelling::pace_library(self, *due);
    }
    if (!may_throw()) return;
    if (!cancelling::take_clean_up_step(self)) throw_cancellation(self);
    forget_used_handlers(self, *self.top_frame);  // Clean-up may loop, and catch in each iteration.
}

VMKIT_DECL void cancellation_point_at_monitor(thread& self, bool is_reentry) {
    if (due_cancellation(self) == nullptr) return;
    if (is_closed(self.vm) && stack_walk{self}) leave_closed_vm(self);
    if (is_reentry || cancelling::is_cleaning_up(self, self.top_frame)) return;
    if (cancelling::is_application_locking(self)) throw_cancellation(self);
}

/// The error is a new one each time, since `try` with resources fails if it must suppress an error in itself. Its
/// constructor does not run: a deep stack may throw once for each frame, and a stack trace each time is quadratic.
VMKIT_DECL void throw_cancellation(thread& self) {
    deliver_due_cancellation(self);
    cancellation_state& state = cancellation_state_of(self);
    state.library_polls = 0;
    state.was_swallowed |= state.finally_polls != 0;
    java_class& type = boot_class(self, "java/lang/ThreadDeath");
    initialize_class(self, type);
    throw_object(self, allocate_instance(self, type));
}

VMKIT_DECL bool admit_handler(thread& self, frame& catcher, std::uint32_t handler_offset) noexcept {
    if (is_closed(self.vm)) return false;
    if (!is_application_code(*catcher.position().running) || pending_cancellation(self) == nullptr) return true;
    // A cancellation that is pending but not due is waiting for a `finally` block, which has thrown this exception.
    const bool is_from_finally = due_cancellation(self) == nullptr;
    if (is_from_finally && is_in_finally(self, catcher.caller)) return true;
    try {
        const bool is_finally = may_finish_finally(self) && enter_finally(self, catcher, handler_offset);
        if (is_finally && is_from_finally) return true;
        if (is_finally) withdraw_interrupt(self);
        request_poll(self);  // `pace_finally` may have withdrawn it.

        auto& used = cancellation_state_of(self).used_handlers;
        const cancellation_state::used_handler wanted{address_of(&catcher), handler_offset};
        // The stack grows down, so these frames have returned.
        std::erase_if(used, [&](const auto& each) { return each.in_frame < wanted.in_frame; });
        if (std::ranges::find(used, wanted) != used.end()) {
            return !cancelling::can_close_a_cycle(catcher.position());
        }
        used.push_back(wanted);
        if (!is_finally) cancelling::begin_clean_up(self, catcher, handler_offset);
        return true;
    } catch (const std::bad_alloc&) {
        return true;
    }
}

VMKIT_DECL void forget_used_handlers(thread& self, const frame& top) noexcept {
    if (self.cancellation == nullptr) return;
    std::erase_if(self.cancellation->used_handlers,
                  [&](const auto& each) { return each.in_frame <= address_of(&top); });
}

VMKIT_DECL cancellation_state& cancellation_state_of(thread& target) {
    if (target.cancellation == nullptr) target.cancellation = std::make_unique<cancellation_state>();
    return *target.cancellation;
}

}  // namespace vmkit
