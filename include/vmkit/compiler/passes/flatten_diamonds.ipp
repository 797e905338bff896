#pragma once

#include <algorithm>

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/ir/ranges.hpp>
#include <vmkit/compiler/passes/flatten_diamonds.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {
namespace diamonds {

using namespace ir;

/// Where a way of a branch comes to, past a block that does nothing.
struct arrival {
    block* merge;
    /// Among its predecessors.
    std::size_t place;
};

inline arrival follow(block& from, std::size_t way) {
    block& arm = *from.successors[way];
    const auto emits_nothing = [](const node* each) { return each->is(op::refine) || each->is(op::jump); };
    const bool is_empty = arm.predecessors.size() == 1 && arm.phis.empty() &&
                          std::all_of(arm.nodes.begin(), arm.nodes.end(), emits_nothing);
    if (is_empty) return {arm.successors.front(), graph::predecessor_index(arm, 0)};
    return {&arm, graph::predecessor_index(from, way)};
}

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
    node& branch = from.terminator();
    const arrival so = follow(from, 0);
    const arrival otherwise = follow(from, 1);
    if (so.merge != otherwise.merge) return false;
    for (const node* const phi : so.merge->phis) {
        node& if_so = phi->input(so.place);
        node& if_not = phi->input(otherwise.place);
        if (&if_so != &if_not && !choosing(branch, if_so, if_not)) return false;
    }

    for (node* const phi : so.merge->phis) {
        node*& chosen = phi->inputs[so.place];
        if (chosen == phi->inputs[otherwise.place]) continue;
        const op what = *choosing(branch, *chosen, phi->input(otherwise.place));
        node& made = changed.make_node({.what = what, .result = phi->result}, branch.inputs);
        if (what == op::test) copy_condition(changed, branch, chosen->number == 0, made);
        chosen = &from.insert_before_terminator(made);
    }
    // What is left of the first arm may still refine a value, but nothing uses that.
    from.successors[0]->frequency = std::max(from.successors[0]->frequency, from.frequency);
    if (from.successors[1] != so.merge) graph::remove_edge(*from.successors[1], 0);
    graph::remove_edge(from, 1);
    from.nodes.pop_back();
    from.append(changed.make_node({.what = op::jump}));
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
