#pragma once

#include <algorithm>

#include <vmkit/compiler/ir/ranges.hpp>
#include <vmkit/compiler/passes/diamond.hpp>
#include <vmkit/compiler/passes/select_values.hpp>
#include <vmkit/compiler/passes/simplify.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {
namespace selecting {

using namespace ir;

/// A way that is rarer than this is cheaper to mispredict than to wait for.
constexpr double least_share = 0.15;
/// The operations of both arms, and the selections.
constexpr std::size_t most_operations = 6;
constexpr unsigned deepest_nesting = 3;

/// It is quick, and cannot fail whatever its inputs are.
inline bool can_run_early(const node& asked) {
    switch (asked.what) {
    case op::add:
    case op::subtract:
    case op::multiply:
    case op::bit_and:
    case op::bit_or:
    case op::bit_xor:
    case op::shift_left:
    case op::shift_right:
    case op::unsigned_shift_right:
    case op::negate:
    case op::narrow:
    case op::minimum:
    case op::maximum:
    case op::absolute:
    case op::select: return is_integer(asked.result);
    case op::convert: return is_integer(asked.result) && is_integer(asked.input(0).result);
    default: return false;
    }
}

inline bool is_worth_flattening(const diamond& found) {
    const node& branch = found.branch();
    if (!can_select_by(branch)) return false;
    const block* const arm = found.arm(0) != nullptr ? found.arm(0) : found.arm(1);
    if (arm == nullptr) return false;
    const double whole = found.start().frequency;
    if (std::min(arm->frequency, whole - arm->frequency) <= least_share * whole) return false;

    std::size_t operations = 0;
    for (const node* const phi : found.phis()) {
        if (&found.if_so(*phi) == &found.if_not(*phi)) continue;
        if (!is_integer(phi->result)) return false;
        ++operations;
    }
    for (const block* const each : {found.arm(0), found.arm(1)}) {
        if (each == nullptr) continue;
        for (const node* const member : each->nodes) operations += diamond::emits_nothing(*member) ? 0 : 1;
    }
    return operations <= most_operations;
}

inline void move_before_branch(block& arm, block& start) {
    for (node* const each : arm.nodes) {
        if (diamond::emits_nothing(*each)) continue;
        for (node*& input : each->inputs) input = &input->origin();
        start.insert_before_terminator(*each);
    }
    std::erase_if(arm.nodes, [](const node* each) { return !diamond::emits_nothing(*each); });
}

/// The number whose magnitude the branch chooses, if that is what it does. Vectors have that operation.
inline node* number_made_positive(const node& branch, node& if_so, node& if_not) {
    if (branch.question != condition::less && branch.question != condition::less_or_equal) return nullptr;
    const auto is_zero = [](const node& asked) { return asked.is(op::constant) && asked.number == 0; };
    node& left = branch.input(0).origin();
    node& right = branch.input(1).origin();
    if (!is_zero(left) && !is_zero(right)) return nullptr;
    node& number = is_zero(right) ? left : right;
    const bool holds_if_negative = is_zero(right) != branch.is_negated;
    const node& if_negative = holds_if_negative ? if_so : if_not;
    const node& if_positive = holds_if_negative ? if_not : if_so;
    const bool negates = if_negative.is(op::negate) && &if_negative.input(0).origin() == &number;
    return negates && &if_positive == &number ? &number : nullptr;
}

inline node& make_choice(graph& changed, const node& branch, node& if_so, node& if_not) {
    if (node* const number = number_made_positive(branch, if_so, if_not)) {
        return changed.make_node({.what = op::absolute, .result = number->result}, {number});
    }
    return changed.make_node(
        {.what = op::select, .result = if_so.result, .question = branch.question, .is_negated = branch.is_negated},
        {branch.inputs[0], branch.inputs[1], &if_so, &if_not});
}

inline bool flatten(graph& changed, block& from) {
    std::optional<diamond> found = diamond::at(from, can_run_early);
    if (!found || !is_worth_flattening(*found)) return false;
    for (block* const arm : {found->arm(0), found->arm(1)}) {
        if (arm != nullptr) move_before_branch(*arm, from);
    }
    found->flatten(changed, [&](node& if_so, node& if_not) -> node& {
        return make_choice(changed, found->branch(), if_so.origin(), if_not.origin());
    });
    return true;
}

}  // namespace selecting

VMKIT_DECL bool select_values(ir::graph& graph) {
    for (unsigned depth = 0; depth < selecting::deepest_nesting; ++depth) {
        bool changed = false;
        for (ir::block* const each : graph.blocks) {
            if (each->terminator().is(ir::op::branch)) changed |= selecting::flatten(graph, *each);
        }
        if (!changed) return depth != 0;
        analyze_control_flow(graph);
        simplify(graph);
    }
    return true;
}

}  // namespace vmkit::compiler::passes
