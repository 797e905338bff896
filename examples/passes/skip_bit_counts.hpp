#pragma once

#include <vmkit/compiler/default_pipeline.hpp>

namespace example {

namespace ir = vmkit::compiler::ir;

/// `Long.bitCount(x) == 0` is just `x == 0`. Returns whether the graph changed.
inline bool skip_bit_counts(ir::graph& graph) {
    bool changed = false;
    for (ir::block* const block : graph.blocks) {
        for (ir::node* const node : block->nodes) {
            // A guard is left alone: its value is its left input, which others may use.
            if (!node->is(ir::op::branch) && !node->is(ir::op::test)) continue;
            if (node->question != ir::condition::equal || !node->input(0).is(ir::op::bit_count)) continue;
            if (node->inputs[1] != &graph.constant(ir::type::int32, 0)) continue;

            ir::node& bits = node->input(0).input(0);
            node->inputs[0] = &bits;
            node->inputs[1] = &graph.constant(bits.result, 0);
            changed = true;
        }
    }
    return changed;  // A later `remove_dead_code` takes the count away, unless something else needs it.
}

/// For `vmkit::jit::optimizing<example::pipeline>`. Run it with -XX:+VerifyIR, and watch it with -XX:+PrintIR.
using pipeline =
    vmkit::compiler::default_pipeline::insert_before<vmkit::compiler::pass<vmkit::compiler::passes::remove_allocations>,
                                                     vmkit::compiler::pass<skip_bit_counts>>;

}  // namespace example
