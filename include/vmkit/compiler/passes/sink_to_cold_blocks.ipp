#pragma once

#include <vector>

#include <vmkit/compiler/passes/sink_to_cold_blocks.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

VMKIT_DECL bool sink_to_cold_blocks(ir::graph& graph) {
    constexpr double warmest_share = 0.4;

    // By id: the nearest block that dominates all uses. A walk backwards meets those before the value.
    std::vector<ir::block*> homes(graph.node_count());
    const auto use_in = [&](ir::block& where) {
        return [&homes, &where](const ir::node* used) {
            if (used->owner == nullptr) return;
            ir::block*& home = homes[used->id];
            if (home == nullptr || used->owner == &where) home = &where;
            while (!dominates(*home, where)) home = home->dominator;
        };
    };
    for (ir::block* const block : graph.blocks) {
        for (const ir::node* const phi : block->phis) {
            for (std::size_t way = 0; way < phi->inputs.size(); ++way)
                use_in (*block->predecessors[way])(phi->inputs[way]);
        }
        if (block->entry_state == nullptr) continue;
        for_each_new_state_value(block->entry_state, block->entry_removed, graph.begin_state_walk(),
                                 use_in(*block->predecessors.front()));
    }

    std::vector<std::vector<ir::node*>> arrivals(graph.blocks.size());
    bool changed = false;
    for (auto each = graph.blocks.rbegin(); each != graph.blocks.rend(); ++each) {
        ir::block& block = **each;
        const std::uint32_t walk = graph.begin_state_walk();
        for (auto member = block.nodes.rbegin(); member != block.nodes.rend(); ++member) {
            ir::node& node = **member;
            ir::block* const home = homes[node.id];
            const bool is_colder = home != nullptr && home->frequency < warmest_share * block.frequency;
            if (is_colder && !home->is_loop_header() && effects_of(node).is_pure()) {
                node.owner = home;
                arrivals[home->index].push_back(&node);
                changed = true;
            }
            for (const ir::node* const input : node.inputs) use_in (*node.owner)(input);
            for_each_new_state_value(node.state, node.removed, walk, use_in(block));
        }
        std::erase_if(block.nodes, [&](const ir::node* node) { return node->owner != &block; });
    }
    for (ir::block* const block : graph.blocks) {
        block->nodes.insert(block->nodes.begin(), arrivals[block->index].rbegin(), arrivals[block->index].rend());
    }
    return changed;
}

}  // namespace vmkit::compiler::passes
