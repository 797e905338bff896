#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Where an instance escapes only in a cold part of the graph, and nothing after that part needs it, gives that part a
/// copy of its own. The original then does not escape. Makes one copy at most, and says whether it did.
bool copy_into_cold_blocks(ir::graph& graph);

}  // namespace vmkit::compiler::passes
