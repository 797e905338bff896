#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/ir/ranges.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {
namespace condition_folding {

inline double real_of(const node& constant) {
    return constant.result == type::float32 ? std::bit_cast<float>(static_cast<std::uint32_t>(constant.number))
                                            : std::bit_cast<double>(constant.number);
}

inline std::optional<bool> holds_of_numbers(condition question, node& left, node& right) {
    if (is_integer(left.result)) {
        if (&left == &right) return question == condition::equal || question == condition::less_or_equal;
        return decide_by_ranges(question, range_of(left), range_of(right));
    }
    if (!left.is(op::constant) || !right.is(op::constant)) return std::nullopt;
    if (question == condition::equal) return real_of(left) == real_of(right);
    return question == condition::less ? real_of(left) < real_of(right) : real_of(left) <= real_of(right);
}

/// Whether the left input is the value of a guard that asked the same.
inline std::optional<bool> earlier_answer(const node& conditional) {
    constexpr unsigned longest_chain = 4;
    const node* checked = &conditional.input(0);
    for (unsigned step = 0; step < longest_chain && checked->is(op::guard); ++step, checked = &checked->input(0)) {
        const bool is_same =
            checked->question == conditional.question && checked->subject == conditional.subject &&
            checked->number == conditional.number &&
            (conditional.inputs.size() == 1 || &checked->inputs.back()->origin() == &conditional.input(1).origin());
        if (is_same) return checked->is_negated == conditional.is_negated;
    }
    return std::nullopt;
}

/// The outcome of a comparison with a constant, if its left input were `value`.
inline bool outcome_for(const node& conditional, std::int64_t value) {
    const std::int64_t other = conditional.input(1).signed_value();
    return *decide_by_ranges(conditional.question, {value, value}, {other, other}) != conditional.is_negated;
}

inline bool look_through_compare(node& conditional, const node& compared) {
    // A comparison with NaN never holds, so the outcome for NaN says whether to negate.
    const bool negates = is_integer(compared.input(0).result)
                             ? outcome_for(conditional, -1) && outcome_for(conditional, 1)
                             : outcome_for(conditional, compared.number < 0 ? -1 : 1);
    const bool if_less = outcome_for(conditional, -1) != negates;
    const bool if_equal = outcome_for(conditional, 0) != negates;
    const bool if_greater = outcome_for(conditional, 1) != negates;
    if (if_less == if_greater && (if_less || !if_equal)) return false;

    conditional.question = if_less == if_greater ? condition::equal
                           : if_equal            ? condition::less_or_equal
                                                 : condition::less;
    conditional.is_negated = negates;
    conditional.inputs[0] = compared.inputs[if_greater ? 1 : 0];
    conditional.inputs[1] = compared.inputs[if_greater ? 0 : 1];
    return true;
}

inline void put_constant_right(node& conditional) {
    if (!conditional.input(0).is(op::constant) || conditional.question == condition::below) return;
    std::swap(conditional.inputs[0], conditional.inputs[1]);
    if (conditional.question == condition::equal) return;
    conditional.question = conditional.question == condition::less ? condition::less_or_equal : condition::less;
    conditional.is_negated = !conditional.is_negated;
}

/// Returns whether it now asks about other values.
inline bool rewrite_comparison(graph& within, node& conditional) {
    conditional.inputs[0] = &conditional.input(0).origin();
    put_constant_right(conditional);
    const node& left = conditional.input(0);
    node& right = conditional.input(1);
    if (left.is(op::convert) && left.input(0).result == type::int32 && left.result == type::int64) {
        const bool is_widened = right.is(op::convert) && right.input(0).result == type::int32;
        if (!is_widened && !(right.is(op::constant) && range_of(right).fits_int32())) return false;
        conditional.inputs[0] = left.inputs[0];
        conditional.inputs[1] =
            is_widened ? right.inputs[0] : &within.constant(type::int32, static_cast<std::uint64_t>(right.number));
        return true;
    }
    if (!right.is(op::constant)) return false;
    if (left.is(op::compare)) return look_through_compare(conditional, left);
    if (left.is(op::test) && outcome_for(conditional, 0) != outcome_for(conditional, 1)) {
        copy_condition(within, left, outcome_for(conditional, 0), conditional);
        return true;
    }
    return false;
}

inline void rewrite_reference_test(node& conditional) {
    if (conditional.question == condition::fits_class && conditional.input(1).origin().is(op::constant)) {
        conditional.question = condition::is_instance_or_null;
        conditional.subject =
            pointer_at<const java_class>(static_cast<std::uint32_t>(conditional.input(1).origin().number));
        conditional.inputs = conditional.inputs.first(1);
    }
    if (conditional.question == condition::equal && !conditional.is(op::guard)) put_constant_right(conditional);
}

}  // namespace condition_folding

VMKIT_DECL bool asks_the_same(const node& one, const node& other) {
    if (one.is(op::refine) || other.is(op::refine) || one.question != other.question) return false;
    return one.subject == other.subject && one.number == other.number &&
           &one.input(0).origin() == &other.input(0).origin() &&
           &one.inputs.back()->origin() == &other.inputs.back()->origin();
}

VMKIT_DECL void copy_condition(graph& within, const node& source, bool negates, node& conditional) {
    conditional.question = source.question;
    conditional.is_negated = source.is_negated != negates;
    conditional.subject = source.subject;
    conditional.number = source.number;
    conditional.inputs = within.make_array<node*>(source.inputs.size());
    std::copy(source.inputs.begin(), source.inputs.end(), conditional.inputs.begin());
}

VMKIT_DECL std::optional<bool> decide(const node& conditional) {
    if (const std::optional<bool> answer = condition_folding::earlier_answer(conditional)) return answer;
    node& left = conditional.input(0);
    if (left.result == type::reference) return decide_by_facts(conditional, left.facts);
    const std::optional<bool> holds =
        condition_folding::holds_of_numbers(conditional.question, left.origin(), conditional.input(1).origin());
    return holds ? std::optional{*holds != conditional.is_negated} : std::nullopt;
}

VMKIT_DECL node* fold_conditional(graph& within, node& asked) {
    const bool may_change_left = !asked.is(op::guard) || asked.reason == deopt_reason::untaken_path;
    while (is_integer(asked.input(0).result)) {
        asked.inputs[1] = &asked.input(1).origin();
        if (!may_change_left || !condition_folding::rewrite_comparison(within, asked)) break;
    }
    if (asked.input(0).result == type::reference) condition_folding::rewrite_reference_test(asked);
    if (asked.is(op::branch)) return nullptr;

    const std::optional<bool> outcome = decide(asked);
    if (asked.is(op::test)) return outcome ? &within.constant(type::int32, *outcome ? 1 : 0) : nullptr;

    node& left = asked.input(0);
    asked.result = left.result;
    if (left.result == type::reference) asked.facts = joint_facts(facts_after(asked, true), asked.facts);
    return outcome == true ? &left : nullptr;
}

}  // namespace vmkit::compiler::ir
