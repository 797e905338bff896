#pragma once

#include <algorithm>

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/passes/settle_failed_tests.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

VMKIT_DECL bool settle_failed_tests(ir::graph& graph) {
    bool changed = false;
    for (const ir::block* const block : graph.blocks) {
        for (ir::node* const guard : block->nodes) {
            if (!guard->is(ir::op::guard) || guard->reason != deopt_reason::untaken_path) continue;
            const std::span<ir::frame_state::entry> shared = guard->state->values;
            const auto found = std::find_if(shared.begin(), shared.end(), [&](const ir::frame_state::entry& each) {
                return each.held->is(ir::op::test) && asks_the_same(*each.held, *guard);
            });
            if (found == shared.end()) continue;

            const std::span<ir::frame_state::entry> own = graph.make_array<ir::frame_state::entry>(shared.size());
            std::copy(shared.begin(), shared.end(), own.begin());
            own.begin()[found - shared.begin()].held =
                &graph.constant(ir::type::int32, found->held->is_negated != guard->is_negated ? 1 : 0);
            guard->state = &graph.make<ir::frame_state>(*guard->state);
            guard->state->values = own;
            changed = true;
        }
    }
    return changed;
}

}  // namespace vmkit::compiler::passes
