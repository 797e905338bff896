#pragma once

#include <vector>

#include <vmkit/code/flow_graph.hpp>
#include <vmkit/runtime/class_registry.hpp>
#include <vmkit/runtime/frame_maps.hpp>
#include <vmkit/runtime/java_class.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/stack_walk.hpp>
#include <vmkit/runtime/thread.hpp>

namespace vmkit {

VMKIT_DECL stack_walk::stack_walk(const thread& walked) : frame_{walked.top_frame} { skip_entry_frames(); }

VMKIT_DECL stack_walk& stack_walk::operator++() {
    frame_ = frame_->caller;
    skip_entry_frames();
    return *this;
}

VMKIT_DECL void stack_walk::skip_entry_frames() {
    while (frame_ != nullptr && frame_->is_entry()) frame_ = frame_->caller;
}

VMKIT_DECL std::uint16_t stack_walk::bci() const {
    const frame::frame_position position = frame_->position();
    return position.pc == nullptr ? 0 : position.running->body->origin_of(position.pc).bci;
}

VMKIT_DECL const std::vector<code::reg>& frame_maps::references_at(frame::frame_position position) {
    const auto [found, is_new] = maps_.try_emplace(std::bit_cast<std::uint64_t>(position));
    std::vector<code::reg>& registers = found->second;
    if (!is_new) return registers;

    const method& running = *position.running;
    unsigned index = 0;
    if (!running.is_static()) registers.push_back(code::argument_register(index++));
    for (const std::string_view type : classfile::parameters{running.descriptor()}) {
        if (classfile::basic_type_of(type) == basic_type::reference)
            registers.push_back(code::argument_register(index));
        ++index;
    }
    if (position.pc != nullptr) registers = code::reference_registers(*running.body, position.pc, registers);
    return registers;
}

VMKIT_DECL void visit_frame_roots(thread& stopped, root_visitor visit) {
    frame_maps& maps = *stopped.vm.maps;
    maps.forget_if_unloaded(stopped.vm.classes->unloaded_count());
    for (frame* each = stopped.top_frame; each != nullptr; each = each->caller) {
        if (each->is_entry()) continue;
        const java_class& holder = *each->position().running->holder;
        if (holder.can_be_unloaded()) holder.owner_reached->store(true, std::memory_order_relaxed);
        for (const code::reg slot : maps.references_at(each->position())) {
            root_cell cell = each->slot(slot).reference();
            if (cell == nullptr) continue;
            visit(cell);
            each->slot(slot) = cell;
        }
    }
}

}  // namespace vmkit
