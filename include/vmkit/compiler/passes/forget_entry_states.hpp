#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Drops the loops' `entry_state`s, so that they keep no value alive. No guard can be hoisted afterwards.
bool forget_entry_states(ir::graph& graph);

}  // namespace vmkit::compiler::passes
