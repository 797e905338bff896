#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler {

/// Builds the graph of `empty.job()` from the meanings of its instructions, inlining and folding constants on the way.
/// Throws `abandoned` for a method that is huge, irreducible, or a builtin.
void build_graph(ir::graph& empty);

}  // namespace vmkit::compiler
