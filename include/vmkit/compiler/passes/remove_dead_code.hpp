#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Removes the nodes that have no effect, and whose values nothing with an effect needs.
bool remove_dead_code(ir::graph& graph);

}  // namespace vmkit::compiler::passes
