#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Replaces a branch that only chooses the inputs of phis by a `test`, a minimum or a maximum.
bool flatten_diamonds(ir::graph& graph);

}  // namespace vmkit::compiler::passes
