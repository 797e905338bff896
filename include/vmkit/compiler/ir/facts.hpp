#pragma once

#include <optional>

#include <vmkit/compiler/ir/node.hpp>

/// Reasoning about what is known of references.
namespace vmkit::compiler::ir {

/// What is known of the left input of a guard, a branch or a test once its condition has turned out as `outcome`.
reference_facts facts_after(const node& conditional, bool outcome);

/// What holds of a value that is either of two nodes.
reference_facts common_facts(const reference_facts& one, const reference_facts& other);

/// What holds of a value of which both are known.
reference_facts joint_facts(const reference_facts& one, const reference_facts& other);

bool implies(const reference_facts& known, const reference_facts& asked);

/// The class of the object, unless it is null, if that is certain.
const java_class* exact_class(const reference_facts& known);

/// False if no object can be the value of both.
bool may_be_same_object(node& one, node& other);

/// Whether a condition on references holds, negation included, given `known` of its left input.
std::optional<bool> decide_by_facts(const node& conditional, const reference_facts& known);

}  // namespace vmkit::compiler::ir
