#pragma once

#include <algorithm>

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/passes/escape_analysis/box_comparisons.hpp>
#include <vmkit/compiler/passes/escape_analysis/scalar_replacement.hpp>
#include <vmkit/compiler/passes/escape_analysis/sinking.hpp>
#include <vmkit/compiler/passes/remove_allocations.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

namespace allocation_removal {

/// Each round may uncover the objects that the last one's held.
constexpr int round_limit = 10;

inline bool allocates(const ir::graph& graph) {
    const auto is_allocation = [](const ir::node* each) {
        return each->is(ir::op::allocate_instance) || each->is(ir::op::allocate_array) || each->is(ir::op::box);
    };
    return std::any_of(graph.blocks.begin(), graph.blocks.end(), [&](const ir::block* block) {
        return std::any_of(block->nodes.begin(), block->nodes.end(), is_allocation);
    });
}

}  // namespace allocation_removal

VMKIT_DECL bool remove_allocations(ir::graph& graph) {
    return graph.job().level == effort::full && remove_allocations_for(graph, graph.job().around.heap.layout);
}

VMKIT_DECL bool remove_allocations_for(ir::graph& graph, const object_layout& layout) {
    bool changed = false;
    for (int round = 0; round < allocation_removal::round_limit && allocation_removal::allocates(graph); ++round) {
        const std::vector<merged_box> merged = unbox(graph, changed);
        graph.commit();
        changed |= compare_boxes_by_cache(graph);
        escape_analysis analysis{graph, layout, merged};
        if (!scalar_replacement{graph, analysis}.run() && !copy_into_cold_blocks(graph)) break;
        graph.commit();
        changed = true;
    }
    return changed;
}

}  // namespace vmkit::compiler::passes
