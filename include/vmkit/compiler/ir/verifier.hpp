#pragma once

#include <optional>
#include <string>

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::ir {

/// The first rule of a committed and analysed graph that this one breaks, in words, if any.
std::optional<std::string> find_flaw(const graph& checked);

}  // namespace vmkit::compiler::ir
