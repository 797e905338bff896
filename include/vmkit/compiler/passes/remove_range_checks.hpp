#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Replaces the range checks of a counted loop by a guard before it that covers all its iterations, and that passes if
/// there are none. Runs after `hoist_invariants`; `number_values` removes the checks that need no such guard.
bool remove_range_checks(ir::graph& graph);

}  // namespace vmkit::compiler::passes
