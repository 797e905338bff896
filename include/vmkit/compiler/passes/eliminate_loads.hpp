#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Replaces a load of a field or an element by what was last loaded or stored there, across merges and around loops,
/// or by zero if its object is new. Drops stores of zero into a new object.
bool eliminate_loads(ir::graph& graph);

}  // namespace vmkit::compiler::passes
