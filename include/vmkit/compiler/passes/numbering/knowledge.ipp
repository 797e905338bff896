#pragma once

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/passes/numbering/knowledge.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes::numbering {

/// Lessons about `x + 1` are filed under `x`.
inline const node& topic_of(node& value) { return *offset_value::of(value).base; }

/// Whether `value` is `earlier`, or a check of it.
inline bool rests_on(node& value, const node& earlier) {
    constexpr unsigned longest_chain = 16;
    node* link = &value;
    for (unsigned step = 0; step < longest_chain && link != &earlier; ++step) {
        if (!link->is(op::guard) && !link->is(op::refine)) return false;
        link = link->inputs[0];
    }
    return link == &earlier;
}

void knowledge::for_each_lesson(const node& value, auto visit) {
    constexpr unsigned most_lessons = 8;
    if (value.id >= latest_.size()) return;
    std::uint32_t& latest = latest_[value.id];
    while (latest != 0 && !dominates(*lessons_[latest - 1].where, *here_)) latest = lessons_[latest - 1].earlier;
    std::uint32_t next = latest;
    for (unsigned count = 0; next != 0 && count < most_lessons; ++count, next = lessons_[next - 1].earlier) {
        visit(lessons_[next - 1]);
    }
}

VMKIT_DECL void knowledge::file_under(const node& value, node& source, bool outcome) {
    if (value.id >= latest_.size()) latest_.resize(value.id + 1);
    std::uint32_t& latest = latest_[value.id];
    while (latest != 0 && !dominates(*lessons_[latest - 1].where, *here_)) latest = lessons_[latest - 1].earlier;
    lessons_.push_back({&source, outcome, here_, latest});
    latest = static_cast<std::uint32_t>(lessons_.size());
}

VMKIT_DECL void knowledge::learn(node& conditional, bool outcome) {
    const node& left = topic_of(conditional.input(0));
    const node& right = topic_of(*conditional.inputs.back());
    if (!left.is(op::constant)) file_under(left, conditional, outcome);
    if (!right.is(op::constant) && &right != &left && is_integer(left.result)) file_under(right, conditional, outcome);
}

VMKIT_DECL void knowledge::rely_on(const lesson& used) {
    if (grounds_ == nullptr || used.where->tree_begin > grounds_->tree_begin) grounds_ = used.where;
}

VMKIT_DECL std::optional<knowledge::order> knowledge::order_from(const lesson& learnt, unsigned depth) {
    const node& source = *learnt.source;
    node* const left = &source.input(0).origin();
    node* const right = &source.inputs.back()->origin();
    const bool holds = learnt.outcome != source.is_negated;
    switch (source.question) {
    case condition::less: return holds ? order{left, right, 1} : order{right, left, 0};
    case condition::less_or_equal: return holds ? order{left, right, 0} : order{right, left, 1};
    case condition::below:
        if (holds && range_here(*right, depth).low >= 0) return order{left, right, 1};
        return std::nullopt;
    default: return std::nullopt;
    }
}

/// What is left of `known`, the range of `base`, once a lesson that is filed under it counts.
VMKIT_DECL range knowledge::narrowed(range known, const node& base, const lesson& learnt, unsigned depth) {
    const node& source = *learnt.source;
    const bool is_left = &topic_of(source.input(0)) == &base;
    node& own = source.input(is_left ? 0 : 1).origin();
    const std::int64_t offset = offset_value::of(own).offset;
    const range other = range_here(source.input(is_left ? 1 : 0), depth);
    const range all = range::all_of(base.result);

    range allowed = offset == 0 || known.shifted(offset).fits_int32() ? known.shifted(offset) : all;
    if (source.question == condition::equal) {
        if (learnt.outcome != source.is_negated) {
            allowed = allowed.clipped(other);
        } else if (other.low == other.high && allowed.low < allowed.high) {
            allowed = {allowed.low + (allowed.low == other.low), allowed.high - (allowed.high == other.low)};
        }
    } else if (const std::optional<order> ordered = order_from(learnt, depth)) {
        const bool is_below = source.question == condition::below;
        if ((ordered->lesser == &source.input(0).origin()) == is_left) {
            allowed = allowed.clipped({is_below ? 0 : all.low, std::max(other.high, all.low + 1) - ordered->gap});
        } else {
            const std::int64_t least = is_below ? std::max<std::int64_t>(other.low, 0) : other.low;
            allowed.low = std::max(allowed.low, std::min(least, all.high - 1) + ordered->gap);
        }
    }
    return offset == 0 || allowed.shifted(-offset).fits_int32() ? known.clipped(allowed.shifted(-offset)) : known;
}

VMKIT_DECL range knowledge::range_here(node& integer, unsigned depth) {
    const range computed = range_of(integer);
    if (depth == 0 || computed.low == computed.high) return computed;
    const offset_value value = offset_value::of(integer);
    range of_base = value.offset == 0 ? computed : range_of(*value.base);
    for_each_lesson(*value.base, [&](const lesson& learnt) {
        const range less = narrowed(of_base, *value.base, learnt, depth - 1);
        // An empty range shows code that cannot run. Nothing is gained by believing it.
        if (less == of_base || less.low > less.high) return;
        of_base = less;
        rely_on(learnt);
    });
    return value.offset == 0 || of_base.shifted(value.offset).fits_int32() ? of_base.shifted(value.offset) : computed;
}

VMKIT_DECL offset_value knowledge::without_wrapping(node& integer) {
    const offset_value value = offset_value::of(integer);
    if (value.offset == 0 || range_here(*value.base, 1).shifted(value.offset).fits_int32()) return value;
    return {&integer.origin(), 0};
}

VMKIT_DECL bool knowledge::proves(order asked) {
    const offset_value lesser = without_wrapping(*asked.lesser);
    const offset_value greater = without_wrapping(*asked.greater);
    const std::int64_t needed_gap = asked.gap + lesser.offset - greater.offset;
    if (lesser.base == greater.base) return needed_gap <= 0;

    bool is_proved = false;
    for_each_lesson(topic_of(*asked.lesser), [&](const lesson& learnt) {
        const std::optional<order> known = is_proved ? std::nullopt : order_from(learnt, 1);
        if (!known || &topic_of(*known->greater) != &topic_of(*asked.greater)) return;
        const offset_value low = without_wrapping(*known->lesser);
        const offset_value high = without_wrapping(*known->greater);
        is_proved =
            low.base == lesser.base && high.base == greater.base && known->gap + low.offset - high.offset >= needed_gap;
        if (is_proved) rely_on(learnt);
    });
    if (is_proved || lesser.offset != 0) return is_proved;

    // A mask, a remainder and a minimum are bounded by an operand.
    node& value = *lesser.base;
    const auto is_bounded_by = [&](node& operand, std::int64_t distance, std::int64_t least) {
        const offset_value bound = without_wrapping(operand);
        return bound.base == greater.base && distance - bound.offset >= needed_gap && range_here(operand).low >= least;
    };
    const std::int64_t any = range::all_of(value.result).low;
    switch (value.what) {
    case op::bit_and: return is_bounded_by(value.input(0), 0, 0) || is_bounded_by(value.input(1), 0, 0);
    case op::minimum: return is_bounded_by(value.input(0), 0, any) || is_bounded_by(value.input(1), 0, any);
    case op::remainder: return is_bounded_by(value.input(1), 1, 0);
    default: return false;
    }
}

VMKIT_DECL std::optional<bool> knowledge::holds_of_integers(condition question, node& left, node& right) {
    range of_left = range_here(left);
    const range of_right = range_here(right);
    if (const node& value = left.origin(); of_left.low < 0 && (value.is(op::bit_and) || value.is(op::remainder))) {
        const bool is_natural =
            range_here(value.input(0)).low >= 0 || (value.is(op::bit_and) && range_here(value.input(1)).low >= 0);
        if (is_natural) of_left.low = std::min<std::int64_t>(0, of_left.high);
    }
    if (const std::optional<bool> answer = decide_by_ranges(question, of_left, of_right)) return answer;
    if (left.origin().is(op::constant) || right.origin().is(op::constant)) return std::nullopt;

    if (question == condition::below)
        return of_left.low >= 0 && proves({&left, &right, 1}) ? std::optional{true} : std::nullopt;
    if (proves({&left, &right, question == condition::less_or_equal ? 0 : 1})) return question != condition::equal;
    if (proves({&right, &left, question == condition::less ? 0 : 1})) return false;
    return std::nullopt;
}

VMKIT_DECL reference_facts knowledge::facts_here(node& reference) {
    reference_facts known = reference.facts;
    for_each_lesson(reference.origin(), [&](const lesson& learnt) {
        const node& source = *learnt.source;
        const reference_facts more = source.is(op::branch) ? facts_after(source, learnt.outcome) : source.facts;
        if (implies(known, more)) return;
        known = joint_facts(known, more);
        rely_on(learnt);
    });
    return known;
}

VMKIT_DECL std::optional<bool> knowledge::decide(const node& conditional) {
    grounds_ = nullptr;
    node& left = conditional.input(0);
    std::optional<bool> answer;
    for_each_lesson(topic_of(left.origin().is(op::constant) ? *conditional.inputs.back() : left),
                    [&](const lesson& learnt) {
                        if (!asks_the_same(*learnt.source, conditional)) return;
                        answer = (learnt.outcome != learnt.source->is_negated) != conditional.is_negated;
                        rely_on(learnt);
                    });
    if (answer) return answer;
    if (left.result == type::reference) return decide_by_facts(conditional, facts_here(left));
    if (!is_integer(left.result)) return std::nullopt;
    answer = holds_of_integers(conditional.question, left, conditional.input(1));
    return answer ? std::optional{*answer != conditional.is_negated} : std::nullopt;
}

VMKIT_DECL node* knowledge::stand_in_for(const node& check) {
    node& left = check.input(0);
    node* found = nullptr;
    for_each_lesson(topic_of(left.origin().is(op::constant) ? *check.inputs.back() : left), [&](const lesson& learnt) {
        node& earlier = *learnt.source;
        if (!earlier.is(op::guard) && !earlier.is(op::refine)) return;
        // The users of a reference rest on its facts alone; those of an integer, on each of its checks.
        const bool covers = left.result == type::reference
                                ? implies(earlier.facts, check.facts)
                                : asks_the_same(earlier, check) && earlier.reason != deopt_reason::untaken_path &&
                                      rests_on(earlier, left);
        if (covers) found = &earlier;
    });
    return found;
}

}  // namespace vmkit::compiler::passes::numbering
