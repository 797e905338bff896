#pragma once

#include <optional>

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/ir/ranges.hpp>
#include <vmkit/compiler/passes/diamond.hpp>
#include <vmkit/compiler/passes/flatten_diamonds.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {
namespace diamonds {

using namespace ir;

/// The operation that gives `if_so` where the branch's condition holds, and `if_not` elsewhere.
inline std::optional<op> choosing(const node& branch, node& if_so, node& if_not) {
    if (if_so.is(op::constant) && if_not.is(op::constant) && if_so.result == type::int32) {
        if (if_so.number + if_not.number == 1) return op::test;
    }
    const bool is_order = branch.question == condition::less || branch.question == condition::less_or_equal;
    if (!is_order || !is_integer(if_so.result)) return std::nullopt;
    const node* const lesser = &branch.input(branch.is_negated ? 1 : 0).origin();
    const node* const greater = &branch.input(branch.is_negated ? 0 : 1).origin();
    if (&if_so.origin() == lesser && &if_not.origin() == greater) return op::minimum;
    if (&if_so.origin() == greater && &if_not.origin() == lesser) return op::maximum;
    return std::nullopt;
}

inline bool flatten(graph& changed, block& from) {
    std::optional<diamond> found = diamond::at(from, [](const node&) { return false; });
    if (!found) return false;
    node& branch = found->branch();
    for (const node* const phi : found->phis()) {
        node& if_so = found->if_so(*phi);
        node& if_not = found->if_not(*phi);
        if (&if_so != &if_not && !choosing(branch, if_so, if_not)) return false;
    }
    found->flatten(changed, [&](node& if_so, node& if_not) -> node& {
        const op what = *choosing(branch, if_so, if_not);
        node& made = changed.make_node({.what = what, .result = if_so.result}, branch.inputs);
        if (what == op::test) copy_condition(changed, branch, if_so.number == 0, made);
        return made;
    });
    return true;
}

}  // namespace diamonds

VMKIT_DECL bool flatten_diamonds(ir::graph& graph) {
    bool changed = false;
    for (ir::block* const each : graph.blocks) {
        if (each->terminator().is(ir::op::branch)) changed |= diamonds::flatten(graph, *each);
    }
    if (changed) analyze_control_flow(graph);
    return changed;
}

}  // namespace vmkit::compiler::passes
