#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Moves a branch or a guard that tests a phi of constants or of tests, as an inlined boolean method leaves, up into
/// the predecessors. `simplify` then decides the copies.
bool thread_jumps(ir::graph& graph);

}  // namespace vmkit::compiler::passes
