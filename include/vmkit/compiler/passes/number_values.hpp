#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Computes each value once, and removes the guards, tests and branches that follow from dominating ones or from a
/// loop's counter. The users of a removed guard depend on what made it redundant. `simplify` drops the dead edges.
bool number_values(ir::graph& graph);

}  // namespace vmkit::compiler::passes
