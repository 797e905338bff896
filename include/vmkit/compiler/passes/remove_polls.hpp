#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Removes the poll of a loop that has few iterations and no inner loop. A call is no substitute: a small callee never
/// polls.
bool remove_polls(ir::graph& graph);

}  // namespace vmkit::compiler::passes
