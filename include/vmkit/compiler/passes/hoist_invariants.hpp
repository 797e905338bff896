#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Moves what is the same on every iteration of a loop before it: pure nodes, loads of what the loop does not write,
/// and the guards that practically every iteration passes. Such a guard leaves with the header's `entry_state`.
bool hoist_invariants(ir::graph& graph);

}  // namespace vmkit::compiler::passes
