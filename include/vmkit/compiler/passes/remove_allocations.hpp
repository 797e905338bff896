#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Escape analysis: turns the members of instances, short arrays and boxes that only this graph can see into plain
/// values, and drops their locks. Frame states go on naming them as a `removed_object`.
/// Does nothing below `effort::full`. Leaves constant tests and unused phis for the passes that follow.
bool remove_allocations(ir::graph& graph);

}  // namespace vmkit::compiler::passes
