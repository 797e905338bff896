#pragma once

#include <algorithm>
#include <new>
#include <optional>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/class_file.hpp>
#include <vmkit/code/body.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/cancellation/clean_up.hpp>
#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/cancellation/finally_blocks.hpp>
#include <vmkit/runtime/cancellation/memory_fault.hpp>
#include <vmkit/runtime/cancellation/stop_service.hpp>
#include <vmkit/runtime/cancellation/stop_state.hpp>
#include <vmkit/runtime/cancellation/stops.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit {
namespace stopping {

inline std::optional<classfile::code_attribute> bytecode_of(const method& running) {
    const classfile::class_file& file = *running.holder->file;
    return file.code(file.methods[running.index]);
}

/// The translator has loops of its own, in which a method with unbalanced locks finds those to release.
inline bool is_unlocking(const method& running, code::code_pointer loop) {
    const code::origin from = running.body->origin_of(loop);
    return from.copy == code::origin::outside_handlers ||
           opcode_at(running, from.bci) == classfile::opcode::monitorexit;
}

/// Most of the library's work cannot be stopped, so it should not be slowed either. Yet its machine code may have
/// application code inlined, which only the interpreter would notice. So it is interpreted for a spell, and then runs
/// free until the next `request_poll`. The spells grow with time, so that none of the application's calls is missed for
/// ever.
inline void pace_library(thread& self, const stop_request& due) {
    constexpr std::uint64_t shortest_spell = 1024;
    constexpr std::chrono::milliseconds growth_period{50};
    if (self.library_stack_limit.load(std::memory_order_relaxed) != thread::poll_requested) return;
    std::uint64_t& polls = stop_state_of(self).library_polls;
    if (++polls % shortest_spell != 0) return;
    const auto periods = static_cast<std::uint64_t>((std::chrono::steady_clock::now() - due.made) / growth_period);
    if (polls / shortest_spell <= periods) return;

    polls = 0;
    self.library_stack_limit.store(self.true_stack_limit);
    if (self.must_stand_still.load() || self.has_handshakes.load()) request_poll(self);
}

/// Every cycle in bytecode has a backward branch, which leads to a `loop`, or else a backward way to a handler.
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

/// Nothing has happened yet in a synchronized method that is waiting for its lock, so the library's may fail there.
inline bool is_application_locking(const thread& self) {
    stack_walk walk{self};
    if (!walk || walk.running().is_native()) return false;
    if (is_application_code(walk.running())) return true;
    if (!walk.running().is_synchronized() || walk.bci() != 0) return false;
    return !++walk || is_application_code(walk.running());
}

}  // namespace stopping

VMKIT_DECL std::optional<classfile::opcode> opcode_at(const method& running, std::uint16_t bci) {
    const std::optional<classfile::code_attribute> code = stopping::bytecode_of(running);
    return code ? std::optional{classfile::opcode{code->bytes[bci]}} : std::nullopt;
}

VMKIT_DECL bool is_application_code(const method& asked) {
    const java_class& holder = *asked.holder;
    const loader& defining = *holder.defining_loader;
    return !holder.honors_vm_annotations && !defining.is_boot_or_platform() && !defining.is_reflection_loader();
}

VMKIT_DECL void land_stop(thread& self) {
    if (is_closed(self.vm)) leave_closed_vm(self);
    const frame::frame_position position = self.top_frame->position();
    const bool is_entering = position.pc == nullptr;
    const auto may_throw = [&] { return is_entering || !stopping::is_unlocking(*position.running, position.pc); };
    if (is_memory_fault_due(self) && may_throw()) throw_memory_fault(self);
    review_exit(self, is_entering ? 1 : 0);
    const stop_request* const due = due_stop(self);
    if (due == nullptr) {
        if (is_in_finally(self, self.top_frame)) pace_finally(self);
        return;
    }
    if (!is_application_code(*position.running)) {
        self.vm.stops.load()->poll_in_library(self, *position.running, is_entering);
        return stopping::pace_library(self, *due);
    }
    if (!may_throw()) return;
    if (!stopping::take_clean_up_step(self)) throw_stop(self);
    forget_used_handlers(self, *self.top_frame);  // They may be needed again.
}

VMKIT_DECL void land_stop_at_monitor(thread& self, bool is_reentry) {
    if (due_stop(self) == nullptr) return;
    if (is_closed(self.vm) && stack_walk{self}) leave_closed_vm(self);
    if (is_reentry || stopping::is_cleaning_up(self, self.top_frame)) return;
    if (stopping::is_application_locking(self)) throw_stop(self);
}

/// Each landing has an error of its own, since `try` with resources cannot suppress an error in itself. No constructor
/// runs, so there is no trace to pay for at each of a deep stack's frames.
VMKIT_DECL void throw_stop(thread& self) {
    strike_due_stop(self);
    stop_state& state = stop_state_of(self);
    state.library_polls = 0;
    state.was_swallowed |= state.finally_polls != 0;
    java_class& type = boot_class(self, "java/lang/ThreadDeath");
    initialize_class(self, type);
    throw_object(self, allocate_instance(self, type));
}

VMKIT_DECL bool admit_handler(thread& self, frame& catcher, std::uint32_t handler_offset) noexcept {
    if (is_closed(self.vm)) return false;
    if (!is_application_code(*catcher.position().running) || pending_stop(self) == nullptr) return true;
    const bool is_from_finally = due_stop(self) == nullptr;
    if (is_from_finally && is_in_finally(self, catcher.caller)) return true;
    try {
        const bool is_finally = may_finish_finally(self) && enter_finally(self, catcher, handler_offset);
        if (is_finally && is_from_finally) return true;
        if (is_finally) withdraw_interrupt(self);
        request_poll(self);  // The last `finally` block may have run without.

        auto& used = stop_state_of(self).used_handlers;
        const stop_state::used_handler wanted{address_of(&catcher), handler_offset};
        std::erase_if(used, [&](const auto& each) { return each.in_frame < wanted.in_frame; });
        if (std::ranges::find(used, wanted) != used.end()) {
            return !stopping::can_close_a_cycle(catcher.position());
        }
        used.push_back(wanted);
        if (!is_finally) stopping::begin_clean_up(self, catcher, handler_offset);
        return true;
    } catch (const std::bad_alloc&) {
        return true;
    }
}

VMKIT_DECL void forget_used_handlers(thread& self, const frame& top) noexcept {
    if (self.stop == nullptr) return;
    std::erase_if(self.stop->used_handlers, [&](const auto& each) { return each.in_frame <= address_of(&top); });
}

VMKIT_DECL stop_state& stop_state_of(thread& target) {
    if (target.stop == nullptr) target.stop = std::make_unique<stop_state>();
    return *target.stop;
}

}  // namespace vmkit
