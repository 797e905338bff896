#pragma once

#include <vmkit/compiler/ir/graph.hpp>
#include <vmkit/runtime/objects/object_layout.hpp>

namespace vmkit::compiler::passes {

/// Escape analysis: turns the members of instances, short arrays and boxes that only this graph can see into plain
/// values, and drops their locks. Frame states go on naming them as a `removed_object`.
/// An instance that escapes only in cold blocks is allocated there.
/// Does nothing below `effort::full`. Leaves constant tests and unused phis for the passes that follow.
bool remove_allocations(ir::graph& graph);

/// The same, for a graph with or without a job.
bool remove_allocations_for(ir::graph& graph, const object_layout& layout);

}  // namespace vmkit::compiler::passes
