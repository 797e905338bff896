#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/compiler/ir/aliasing.hpp>
#include <vmkit/compiler/passes/remove_dead_stores.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

VMKIT_DECL bool remove_dead_stores(ir::graph& graph) {
    constexpr std::size_t most_stores = 16;
    bool changed = false;
    std::vector<const ir::node*> later_stores;
    for (ir::block* const block : graph.blocks) {
        later_stores.clear();
        for (auto each = block->nodes.rbegin(); each != block->nodes.rend(); ++each) {
            ir::node& node = **each;
            if (is_plain_store(node)) {
                const auto overwrites = [&](const ir::node* later) { return is_same_place(*later, node); };
                if (std::any_of(later_stores.begin(), later_stores.end(), overwrites)) {
                    graph.erase(node);
                    changed = true;
                    continue;
                }
                if (may_publish(node)) later_stores.clear();
                if (later_stores.size() < most_stores) later_stores.push_back(&node);
            } else if (is_plain_load(node)) {
                std::erase_if(later_stores, [&](const ir::node* later) { return may_overwrite(*later, node); });
            } else if (!node.is(ir::op::refine) && !effects_of(node).is_pure()) {
                later_stores.clear();
            }
        }
    }
    if (changed) graph.commit();
    return changed;
}

}  // namespace vmkit::compiler::passes
