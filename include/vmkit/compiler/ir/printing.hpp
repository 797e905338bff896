#pragma once

#include <string>
#include <string_view>

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::ir {

/// One line, such as `v7 = add.int32 v3, 1`.
std::string to_text(const node& printed);

/// Each block with its edges, frequency and nodes.
std::string to_text(const graph& printed);

/// The same for Graphviz's `dot`: a box for each block.
std::string to_graphviz(const graph& printed, std::string_view title);

}  // namespace vmkit::compiler::ir
