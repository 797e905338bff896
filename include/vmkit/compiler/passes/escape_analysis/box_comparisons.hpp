#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// A box that goes nowhere is the same as another reference only if that is the cache's element for its value. So where
/// `==` alone keeps a box, as it does the key of a lookup in a HashMap, this asks the cache instead. Commits.
bool compare_boxes_by_cache(ir::graph& graph);

}  // namespace vmkit::compiler::passes
