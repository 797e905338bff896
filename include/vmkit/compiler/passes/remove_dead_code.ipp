#pragma once

#include <vector>

#include <vmkit/compiler/ir/ranges.hpp>
#include <vmkit/compiler/passes/remove_dead_code.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {
namespace dead_code {

using namespace ir;

inline bool must_stay(const node& asked) {
    // A program may ask for a huge array just to see the error.
    constexpr std::int64_t surely_affordable_length = 1024;
    if (asked.is(op::allocate_array)) return range_of(asked.input(0)).high > surely_affordable_length;
    return !asked.is(op::refine) && !asked.is(op::parameter) && effects_of(asked).is_pinned;
}

}  // namespace dead_code

VMKIT_DECL bool remove_dead_code(ir::graph& graph) {
    std::vector<std::uint8_t> is_needed(graph.node_count());
    std::vector<ir::node*> pending;
    const auto need = [&](ir::node* needed) {
        if (is_needed[needed->id] != 0) return;
        is_needed[needed->id] = 1;
        pending.push_back(needed);
    };
    const std::uint32_t walk = graph.begin_state_walk();
    for (ir::block* const block : graph.blocks) {
        for (ir::node* const each : block->nodes) {
            if (dead_code::must_stay(*each)) need(each);
        }
        for_each_new_state_value(block->entry_state, block->entry_removed, walk, need);
    }
    while (!pending.empty()) {
        ir::node& user = *pending.back();
        pending.pop_back();
        for (ir::node* const input : user.inputs) need(input);
        for_each_new_state_value(user.state, user.removed, walk, need);
    }

    std::size_t removed = 0;
    const auto is_dead = [&](const ir::node* each) { return is_needed[each->id] == 0; };
    for (ir::block* const block : graph.blocks) {
        removed += std::erase_if(block->phis, is_dead) + std::erase_if(block->nodes, is_dead);
    }
    return removed != 0;
}

}  // namespace vmkit::compiler::passes
