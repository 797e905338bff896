#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Puts before each small, hot, innermost counted loop another that does several of its iterations for one poll and one
/// exit test. The original does the iterations that are left. Runs after range checks are removed and loops are
/// vectorised.
bool unroll_loops(ir::graph& graph);

}  // namespace vmkit::compiler::passes
