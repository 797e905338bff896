#pragma once

#include <optional>

#include <vmkit/compiler/ir/facts.hpp>
#include <vmkit/compiler/ir/graph.hpp>

/// What follows from a node's inputs alone. The builder asks as it goes, and `passes::simplify` asks again.
namespace vmkit::compiler::ir {

/// A constant, or a node that dominates it, with the same value as `asked`; null if there is none. It may also rewrite
/// `asked` into something cheaper, such as a comparison of a `test` or a `compare` with zero into that of its inputs.
/// It adds nothing to a block. For a guard that must hold it gives the left input, if that already has the facts.
///
/// A guard on integers whose reason is `untaken_path` may get another left input, so nothing may use its value.
node* fold(graph& within, node& asked);

/// Whether the condition of a guard, a branch or a test holds, negation included, if that is certain.
std::optional<bool> decide(const node& conditional);

/// Whether two guards, branches or tests ask the same of the same values, negation aside. A `refine` asks nothing.
bool asks_the_same(const node& one, const node& other);

/// Makes a guard, a branch or a test ask what `source` asks, or the opposite.
void copy_condition(graph& within, const node& source, bool negates, node& conditional);

// The parts of `fold`.

/// The value of an operator whose inputs are all constants, or null.
node* evaluate(graph& within, const node& asked);
node* fold_integer(graph& within, node& asked);
node* fold_conditional(graph& within, node& asked);

}  // namespace vmkit::compiler::ir
