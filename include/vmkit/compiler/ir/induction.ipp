#pragma once

#include <vmkit/code/arithmetic.hpp>
#include <vmkit/compiler/ir/induction.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {
namespace induction {

constexpr unsigned deepest_expression = 8;

inline std::int32_t value_of(const node& constant) { return static_cast<std::int32_t>(constant.number); }

/// The constant by which `value` exceeds `phi`.
inline std::optional<std::int32_t> distance_from(const node& phi, node& value) {
    std::int32_t distance = 0;
    node* at = &value.origin();
    for (unsigned depth = 0; at != &phi; ++depth) {
        if (depth == deepest_expression || !at->is(op::add) || !at->input(1).is(op::constant)) return std::nullopt;
        distance = code::arithmetic::add::apply(distance, value_of(at->input(1)));
        at = &at->input(0).origin();
    }
    return distance;
}

inline std::optional<linear_form> scaled(std::optional<linear_form> form, std::int32_t factor) {
    using code::arithmetic::multiply;
    if (!form || (form->invariant != nullptr && factor != 1 && factor != -1)) return std::nullopt;
    form->scale = multiply::apply(form->scale, factor);
    form->offset = multiply::apply(form->offset, factor);
    if (factor < 0 && form->invariant != nullptr) form->subtracts_invariant = !form->subtracts_invariant;
    return form->scale != 0 ? form : std::nullopt;
}

inline std::optional<linear_form> shifted(std::optional<linear_form> form, node& term, bool subtracts) {
    using namespace code::arithmetic;
    if (!form) return form;
    if (term.is(op::constant)) {
        form->offset = add::apply(form->offset, subtracts ? negate::apply(value_of(term)) : value_of(term));
        return form;
    }
    if (form->invariant != nullptr) return std::nullopt;
    form->invariant = &term;
    form->subtracts_invariant = subtracts;
    return form;
}

inline std::optional<linear_form> analyze(node& value, const node& variable, const loop& around, unsigned depth) {
    node& at = value.origin();
    if (&at == &variable) return linear_form{};
    if (depth == deepest_expression || at.result != type::int32 || is_outside(around, at)) return std::nullopt;
    const auto form_of = [&](std::size_t input) { return analyze(at.input(input), variable, around, depth + 1); };
    switch (at.what) {
    case op::negate: return scaled(form_of(0), -1);
    case op::multiply: return at.input(1).is(op::constant) ? scaled(form_of(0), value_of(at.input(1))) : std::nullopt;
    case op::shift_left:
        if (!at.input(1).is(op::constant)) return std::nullopt;
        return scaled(form_of(0), code::arithmetic::shift_left::apply(1, value_of(at.input(1))));
    case op::add:
    case op::subtract: {
        const bool subtracts = at.is(op::subtract);
        if (node& right = at.input(1).origin(); is_outside(around, right)) return shifted(form_of(0), right, subtracts);
        node& left = at.input(0).origin();
        return is_outside(around, left) ? shifted(scaled(form_of(1), subtracts ? -1 : 1), left, false) : std::nullopt;
    }
    default: return std::nullopt;
    }
}

inline std::optional<counted_loop> counted_by(node& test, const loop& asked) {
    if (!test.is(op::guard) && !test.is(op::branch)) return std::nullopt;
    if (test.question != condition::less && test.question != condition::less_or_equal) return std::nullopt;
    if (test.input(0).result != type::int32) return std::nullopt;

    bool goes_on_if_less = !test.is_negated;
    block* body = nullptr;
    if (test.is(op::branch)) {
        const list<block*>& ways = test.owner->successors;
        const bool first_stays = contains(asked, *ways[0]);
        if (first_stays == contains(asked, *ways[1])) return std::nullopt;
        body = ways[first_stays ? 0 : 1];
        if (body->predecessors.size() != 1 && body != asked.header) return std::nullopt;
        goes_on_if_less = goes_on_if_less == first_stays;
    }
    const bool is_inclusive = (test.question == condition::less_or_equal) == goes_on_if_less;

    const std::size_t side = is_outside(asked, test.input(1).origin()) ? 0 : 1;
    node& limit = test.input(1 - side).origin();
    if (!is_outside(asked, limit)) return std::nullopt;
    const bool counts_up = goes_on_if_less == (side == 0);
    for (node* const phi : asked.header->phis) {
        const std::optional<std::int32_t> offset = distance_from(*phi, test.input(side));
        if (!offset) continue;
        const std::optional<std::int32_t> step = step_of(*phi);
        if (!step || (*step > 0) != counts_up) return std::nullopt;
        return counted_loop{phi, phi->inputs[0], *step, &limit, is_inclusive, *offset, &test, body};
    }
    return std::nullopt;
}

}  // namespace induction

VMKIT_DECL std::optional<std::int32_t> step_of(node& phi) {
    if (phi.result != type::int32) return std::nullopt;
    const std::optional<std::int32_t> step = induction::distance_from(phi, phi.input(1));
    for (node* const input : phi.inputs.subspan(2)) {
        if (induction::distance_from(phi, *input) != step) return std::nullopt;
    }
    return step != 0 ? step : std::nullopt;
}

VMKIT_DECL std::optional<linear_form> as_linear(node& value, const node& variable, const loop& around) {
    return induction::analyze(value, variable, around, 0);
}

VMKIT_DECL const block& last_block_of_every_iteration(const loop& asked) {
    const block* last_common = asked.header->predecessors[1];
    for (const block* const latch : std::span{asked.header->predecessors}.subspan(2)) {
        while (!dominates(*last_common, *latch)) last_common = last_common->dominator;
    }
    return *last_common;
}

/// Of several tests the first branch counts, or else the first guard.
VMKIT_DECL std::optional<counted_loop> as_counted(const graph& within, const loop& asked) {
    const block* const last_common = &last_block_of_every_iteration(asked);
    std::optional<counted_loop> by_guard;
    for (std::uint32_t index = asked.header->index; index <= last_common->index; ++index) {
        const block& each = *within.blocks[index];
        if (each.enclosing != &asked || !dominates(each, *last_common)) continue;
        if (const auto found = induction::counted_by(each.terminator(), asked)) return found;
        for (node* const member : each.nodes) {
            if (!by_guard) by_guard = induction::counted_by(*member, asked);
        }
    }
    return by_guard;
}

}  // namespace vmkit::compiler::ir
