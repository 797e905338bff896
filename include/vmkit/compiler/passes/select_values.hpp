#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Where a branch often goes each way, and only chooses between integers that are cheap to compute, computes both and
/// selects one: the processor may be unable to predict it. Later passes cannot learn from such a branch.
bool select_values(ir::graph& graph);

}  // namespace vmkit::compiler::passes
