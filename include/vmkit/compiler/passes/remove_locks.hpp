#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// Removes a lock and its unlock where the graph holds that lock already, and an unlock that a lock of the same object
/// follows at once. The states within a removed pair say which lock to take again: see `ir::object_state`.
bool remove_locks(ir::graph& graph);

}  // namespace vmkit::compiler::passes
