#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Moves a pure node into a much colder block, if that dominates all its uses.
bool sink_to_cold_blocks(ir::graph& graph);

}  // namespace vmkit::compiler::passes
