#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Removes a store that a later one in its block overwrites before anything could see it.
bool remove_dead_stores(ir::graph& graph);

}  // namespace vmkit::compiler::passes
