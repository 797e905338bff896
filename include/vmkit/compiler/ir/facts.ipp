#pragma once

#include <vmkit/compiler/ir/facts.hpp>
#include <vmkit/compiler/ir/graph.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {
namespace facts_detail {

inline bool is_subtype(const java_class& one, const java_class& other) {
    return &one == &other || one.is_subtype_of(other);
}

inline bool is_root_class(const java_class& asked) { return asked.super == nullptr && !asked.is_primitive(); }

inline bool has_no_subtypes(const java_class& asked) {
    const java_class* element = &asked;
    while (element->is_array()) element = element->component;
    return element->is_primitive() || element->is_final();
}

/// Whether no object that `known` describes is an instance of `asked`.
inline bool excludes(const reference_facts& known, const java_class& asked) {
    if (known.bound == nullptr || is_subtype(*known.bound, asked)) return false;
    if (exact_class(known) != nullptr) return true;
    if (is_subtype(asked, *known.bound)) return false;
    if (has_no_subtypes(asked)) return true;
    return !asked.is_interface() && !known.bound->is_interface() && !(asked.is_array() && known.bound->is_array());
}

inline bool is_allocation(const node& asked) {
    return asked.is(op::allocate_instance) || asked.is(op::allocate_array) || asked.is(op::allocate_multi_array);
}

/// Whether `fresh` is an allocation that `other`, another node, cannot have seen.
inline bool is_newer(const node& fresh, const node& other) {
    if (!is_allocation(fresh)) return false;
    if (is_allocation(other) || other.is(op::parameter) || other.is(op::object_constant)) return true;
    // Before control flow is analysed no block dominates another.
    return other.owner != nullptr && fresh.owner != nullptr && other.owner != fresh.owner &&
           dominates(*other.owner, *fresh.owner);
}

/// Whether `element_class` is the component class of the array that `value` was loaded from.
inline bool is_element_of_same_array(node& value, node& element_class) {
    const node& loaded = value.origin();
    if (!loaded.is(op::load_element) || !element_class.is(op::load_metadata)) return false;
    const node& array_class = element_class.input(0);
    return element_class.number == offset_of(&java_class::component) && array_class.is(op::class_of) &&
           &array_class.input(0).origin() == &loaded.input(0).origin();
}

inline std::optional<bool> are_equal(node& left, const reference_facts& known, node& right) {
    if (&left.origin() == &right.origin()) return true;
    const bool either_is_object = known.is_non_null || right.facts.is_non_null;
    const bool either_is_null = left.origin().is_null() || right.origin().is_null();
    if (either_is_object && (either_is_null || !may_be_same_object(left, right))) return false;
    return std::nullopt;
}

inline std::optional<bool> is_instance(const reference_facts& known, const java_class& asked, bool answer_for_null) {
    const bool fits = is_root_class(asked) || (known.bound != nullptr && is_subtype(*known.bound, asked));
    if (!fits && !excludes(known, asked)) return std::nullopt;
    return known.is_non_null || fits == answer_for_null ? std::optional{fits} : std::nullopt;
}

inline std::optional<bool> holds(const node& conditional, const reference_facts& known) {
    node& left = conditional.input(0);
    const bool is_null = left.origin().is_null();
    const java_class* const exact = exact_class(known);
    switch (conditional.question) {
    case condition::equal: return are_equal(left, known, conditional.input(1));
    case condition::is_instance: return is_null ? false : is_instance(known, *conditional.subject, false);
    case condition::is_instance_or_null: return is_null ? true : is_instance(known, *conditional.subject, true);
    case condition::has_class:
        if (exact != nullptr) return exact == conditional.subject;
        if (known.bound != nullptr && !is_subtype(*conditional.subject, *known.bound)) return false;
        return std::nullopt;
    case condition::selects_method: {
        const method* const expected = pointer_at<const method>(static_cast<address>(conditional.number));
        const auto index = static_cast<std::uint32_t>(expected->vtable_index);
        if (exact == nullptr || index >= exact->vtable_size) return std::nullopt;
        return exact->vtable()[index] == expected;
    }
    case condition::fits_class:
        if (is_null || is_element_of_same_array(left, conditional.input(1).origin())) return true;
        return std::nullopt;
    default: return std::nullopt;
    }
}

}  // namespace facts_detail

VMKIT_DECL const java_class* exact_class(const reference_facts& known) {
    return known.bound != nullptr && (known.is_exact || facts_detail::has_no_subtypes(*known.bound)) ? known.bound
                                                                                                     : nullptr;
}

VMKIT_DECL reference_facts facts_after(const node& conditional, bool outcome) {
    const node& left = conditional.input(0);
    if (left.result != type::reference) return {};
    const bool holds = outcome != conditional.is_negated;
    reference_facts learnt;
    switch (conditional.question) {
    case condition::equal:
        if (holds) learnt = conditional.input(1).facts;
        if (!holds) learnt.is_non_null = conditional.input(1).origin().is_null();
        break;
    case condition::is_instance:
        if (holds) learnt = {.is_non_null = true, .bound = conditional.subject};
        break;
    case condition::is_instance_or_null:
        learnt = {.is_non_null = !holds, .bound = holds ? conditional.subject : nullptr};
        break;
    case condition::has_class:
        if (holds) learnt = {.is_non_null = true, .is_exact = true, .bound = conditional.subject};
        break;
    case condition::selects_method:
        if (holds) learnt.bound = pointer_at<const method>(static_cast<address>(conditional.number))->holder;
        break;
    default: break;
    }
    return joint_facts(left.facts, learnt);
}

VMKIT_DECL reference_facts common_facts(const reference_facts& one, const reference_facts& other) {
    reference_facts common{.is_non_null = one.is_non_null && other.is_non_null};
    if (one.bound == nullptr || other.bound == nullptr) return common;
    common.is_exact = one.is_exact && other.is_exact && one.bound == other.bound;
    common.bound = facts_detail::is_subtype(*one.bound, *other.bound) ? other.bound : one.bound;
    while (common.bound != nullptr && !facts_detail::is_subtype(*other.bound, *common.bound)) {
        common.bound = common.bound->super;
    }
    return common;
}

/// Only one bound is kept. Of two unrelated ones a class wins, since loads of fields rest on it.
VMKIT_DECL reference_facts joint_facts(const reference_facts& one, const reference_facts& other) {
    const auto prefers_other = [&] {
        if (other.bound == nullptr || (one.is_exact && one.bound != nullptr)) return false;
        if (one.bound == nullptr || other.is_exact) return true;
        if (facts_detail::is_subtype(*one.bound, *other.bound)) return false;
        return !other.bound->is_interface() || one.bound->is_interface() || facts_detail::is_root_class(*one.bound);
    };
    reference_facts joint = prefers_other() ? other : one;
    joint.is_non_null = one.is_non_null || other.is_non_null;
    return joint;
}

VMKIT_DECL bool implies(const reference_facts& known, const reference_facts& asked) {
    if (asked.is_non_null && !known.is_non_null) return false;
    if (asked.bound == nullptr) return true;
    if (asked.is_exact) return exact_class(known) == asked.bound;
    return facts_detail::is_root_class(*asked.bound) ||
           (known.bound != nullptr && facts_detail::is_subtype(*known.bound, *asked.bound));
}

VMKIT_DECL bool may_be_same_object(node& one, node& other) {
    const node& first = one.origin();
    const node& second = other.origin();
    if (&first == &second) return true;
    if (first.is(op::object_constant) && second.is(op::object_constant)) return first.number == second.number;
    if (facts_detail::is_newer(first, second) || facts_detail::is_newer(second, first)) return false;
    if (one.facts.bound == nullptr || other.facts.bound == nullptr) return true;
    return !facts_detail::excludes(one.facts, *other.facts.bound) &&
           !facts_detail::excludes(other.facts, *one.facts.bound);
}

VMKIT_DECL std::optional<bool> decide_by_facts(const node& conditional, const reference_facts& known) {
    const std::optional<bool> answer = facts_detail::holds(conditional, known);
    return answer ? std::optional{*answer != conditional.is_negated} : std::nullopt;
}

}  // namespace vmkit::compiler::ir
