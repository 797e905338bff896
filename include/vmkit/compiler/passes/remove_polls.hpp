#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Removes the poll of a loop that calls a method on every turn, or that has few turns and no inner loop.
bool remove_polls(ir::graph& graph);

}  // namespace vmkit::compiler::passes
