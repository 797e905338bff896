#pragma once

#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/code/flow_graph.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/frames/frame_maps.hpp>
#include <vmkit/runtime/frames/site_format.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

VMKIT_DECL stack_walk::stack_walk(const thread& walked) : frame_{walked.top_frame} { arrive(); }

VMKIT_DECL stack_walk& stack_walk::operator++() {
    if (outer_scope_ != nullptr) {
        enter_scope(outer_scope_);
    } else {
        frame_ = frame_->caller;
        arrive();
    }
    return *this;
}

VMKIT_DECL void stack_walk::arrive() {
    while (frame_ != nullptr && frame_->is_entry()) {
        frame_ = frame_->return_address == frame::thread_boundary ? nullptr : frame_->caller;
    }
    if (frame_ == nullptr) return;
    if (frame_->is_optimized()) return enter_scope(sites::site_of(*frame_).scope);
    running_ = &*frame_->position().running;
    pc_ = frame_->position().pc;
}

VMKIT_DECL void stack_walk::enter_scope(const std::uint8_t* scope) {
    const sites::scope entered = sites::scope::read(scope, *frame_->position().running);
    running_ = entered.running;
    pc_ = entered.pc;
    outer_scope_ = entered.caller;
}

VMKIT_DECL std::uint16_t stack_walk::bci() const { return pc_ == nullptr ? 0 : running_->body->origin_of(pc_).bci; }

VMKIT_DECL int line_number_of(const method& running, std::uint16_t bci) {
    if (running.is_native() || running.is_linker) return -2;
    const classfile::class_file& file = *running.holder->file;
    const auto bytecode = file.code(file.methods[running.index]);
    return bytecode ? file.line_number(*bytecode, bci) : -1;
}

VMKIT_DECL std::span<const code::reg> frame_maps::references_at(frame::frame_position position) {
    const auto key = std::bit_cast<std::uint64_t>(position);
    if (const auto found = maps_.find(key); found != maps_.end()) return found->second;

    std::vector<code::reg> registers;
    const method& running = *position.running;
    unsigned index = 0;
    if (!running.is_static()) registers.push_back(code::argument_register(index++));
    for (const std::string_view type : classfile::parameters{running.descriptor()}) {
        if (classfile::basic_type_of(type) == basic_type::reference)
            registers.push_back(code::argument_register(index));
        ++index;
    }
    if (position.pc != nullptr) registers = code::reference_registers(*running.body, position.pc, registers);
    return maps_.try_emplace(key, registers.begin(), registers.end()).first->second;
}

VMKIT_DECL void visit_frame_roots(runtime& vm, frame& visited, root_visitor visit) {
    const java_class& holder = *visited.position().running->holder;
    if (holder.can_be_unloaded()) holder.owner_reached->store(true, std::memory_order_relaxed);
    const auto visit_slot = [&](int slot) {
        root_cell cell = visited.slot(slot).reference();
        if (cell == nullptr) return;
        visit(cell);
        visited.slot(slot) = cell;
    };
    if (visited.is_optimized()) return sites::site_of(visited).rest.for_each_slot(visit_slot);
    vm.maps->forget_if_unloaded(vm.classes->unloaded_count());
    for (const code::reg slot : vm.maps->references_at(visited.position())) visit_slot(slot);
}

VMKIT_DECL void visit_frame_roots(thread& stopped, root_visitor visit) {
    for (frame* each = stopped.top_frame; each != nullptr; each = each->caller) {
        if (!each->is_entry()) visit_frame_roots(stopped.vm, *each, visit);
    }
}

}  // namespace vmkit
