#pragma once

#include <optional>

#include <vmkit/compiler/ir/graph.hpp>

/// What follows from a node's inputs alone. The builder asks as it goes, and `passes::simplify` asks again.
namespace vmkit::compiler::ir {

/// A constant, or a node that dominates it, with the same value as `asked`; null if there is none. It may also rewrite
/// `asked` into something cheaper, such as a comparison of a `test` or a `compare` with zero into that of its inputs.
/// It adds nothing to a block. For a guard that must hold it gives the left input, if that already has the facts.
node* fold(graph& within, node& asked);

/// Whether the condition of a guard, a branch or a test holds, negation included, if that is certain.
std::optional<bool> decide(const node& conditional);

/// What is known of the left input of a guard, a branch or a test once its condition has turned out as `outcome`.
reference_facts facts_after(const node& conditional, bool outcome);

/// What holds of a value that is either of two nodes.
reference_facts common_facts(const reference_facts& one, const reference_facts& other);

}  // namespace vmkit::compiler::ir
