#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Folds every node, replaces the phis that have one value, follows the branches that are decided, joins blocks, and
/// then tries `flatten_diamonds` and `thread_jumps`. Repeats that a few times while it finds more to do.
bool simplify(ir::graph& graph);

}  // namespace vmkit::compiler::passes
