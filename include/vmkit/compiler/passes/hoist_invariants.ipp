#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/compiler/ir/aliasing.hpp>
#include <vmkit/compiler/ir/induction.hpp>
#include <vmkit/compiler/passes/hoist_invariants.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {
namespace hoisting {

using namespace ir;

class hoister {
public:
    hoister(graph& changed, const loop& around, const loop_writes& writes)
        : graph_{changed},
          loop_{around},
          writes_{writes},
          header_{*around.header},
          entering_{*header_.predecessors.front()},
          end_of_iteration_{last_block_of_every_iteration(around)} {}

    /// What inner loops could give up stands in this loop's own blocks by now.
    bool run() {
        const std::size_t size_before = entering_.nodes.size();
        for (std::uint32_t index = header_.index; index < loop_.end; ++index) {
            block& from = *graph_.blocks[index];
            if (from.enclosing != &loop_) {
                index = from.enclosing->end - 1;
            } else if (from.frequency >= entering_.frequency || is_on_nearly_every_iteration(from)) {
                std::erase_if(from.nodes, [&](node* each) { return hoist(*each); });
            }
        }
        return entering_.nodes.size() != size_before;
    }

private:
    bool is_on_nearly_every_iteration(const block& asked) const {
        return dominates(asked, end_of_iteration_) || asked.frequency >= 0.9 * end_of_iteration_.frequency;
    }

    bool hoist(node& moved) {
        const auto is_invariant = [&](const node* input) { return is_outside(loop_, *input); };
        if (!std::all_of(moved.inputs.begin(), moved.inputs.end(), is_invariant)) return false;
        if (moved.is(op::guard)) {
            if (header_.entry_state == nullptr || !is_on_nearly_every_iteration(*moved.owner)) return false;
            moved.state = header_.entry_state;
            moved.removed = header_.entry_removed;
            // An initialisation guard fails once its class is ready, which says nothing about the loop.
            if (moved.reason != deopt_reason::initialization) moved.reason = deopt_reason::loop_check;
        } else if (is_plain_load(moved)) {
            if (writes_.may_overwrite(moved)) {
                // With its first value at hand, `eliminate_loads` can carry the field from one iteration to the next.
                if (is_field_access(moved) && writes_.writes_only_directly(moved)) {
                    entering_.insert_before_terminator(graph_.make_node(moved, moved.inputs));
                }
                return false;
            }
        } else if (!effects_of(moved).is_pure()) {
            return false;
        }
        entering_.insert_before_terminator(moved);
        return true;
    }

    graph& graph_;
    const loop& loop_;
    const loop_writes& writes_;
    block& header_;
    block& entering_;
    const block& end_of_iteration_;
};

}  // namespace hoisting

VMKIT_DECL bool hoist_invariants(ir::graph& graph) {
    const std::vector<ir::loop_writes> writes = ir::loop_writes::of_all(graph);
    bool changed = false;
    for (auto each = graph.loops.rbegin(); each != graph.loops.rend(); ++each) {
        changed |= hoisting::hoister{graph, **each, writes[(*each)->header->index]}.run();
    }
    return changed;
}

}  // namespace vmkit::compiler::passes
