#pragma once

#include <algorithm>
#include <span>

#include <vmkit/compiler/frontend/guards.hpp>

/// New objects and arrays. A function that returns a pointer gives null if the path has ended.
namespace vmkit::compiler::frontend {

inline node allocation(op what, const java_class& type, allocation_site site) {
    return {.what = what,
            .result = ir::type::reference,
            .allocation_site = site,
            .subject = &type,
            .facts = {true, true, &type}};
}

inline node& new_instance(graph_cursor& at, const java_class& type, allocation_site site) {
    return add_with_state(at, allocation(op::allocate_instance, type, site));
}

inline node* new_array(graph_cursor& at, const java_class& type, node& length, allocation_site site) {
    node* const checked = guard_not_negative(at, length);
    return checked != nullptr ? &add_with_state(at, allocation(op::allocate_array, type, site), {checked}) : nullptr;
}

constexpr std::int64_t most_inline_arrays = 17;

/// How many arrays these dimensions make, or some number above `most_inline_arrays` if that is not known.
inline std::int64_t count_arrays(std::span<node* const> lengths) {
    if (lengths.size() == 1) return 1;
    const node& outer = *lengths.front();
    if (!outer.is(op::constant) || outer.signed_value() <= 0) return most_inline_arrays + 1;
    return std::min(1 + outer.signed_value() * count_arrays(lengths.subspan(1)), most_inline_arrays + 1);
}

inline node& new_arrays_inline(graph_cursor& at, const java_class& type, std::span<node* const> lengths,
                               allocation_site site) {
    node& array = add_with_state(at, allocation(op::allocate_array, type, site), {lengths.front()});
    for (std::int64_t index = 0; lengths.size() > 1 && index < lengths.front()->signed_value(); ++index) {
        node& row = new_arrays_inline(at, *type.component, lengths.subspan(1), site);
        at.add({.what = op::store_element, .stored = ir::storage::reference}, {&array, &at.int_constant(index), &row});
    }
    return array;
}

inline node* new_multi_array(graph_cursor& at, const java_class& type, std::span<node*> lengths, allocation_site site) {
    if (count_arrays(lengths) <= most_inline_arrays) {
        lengths.back() = guard_not_negative(at, *lengths.back());
        return lengths.back() != nullptr ? &new_arrays_inline(at, type, lengths, site) : nullptr;
    }
    node pattern = allocation(op::allocate_multi_array, type, site);
    pattern.state = &state_before(at);
    return &at.append(at.graph.make_node(pattern, lengths));
}

}  // namespace vmkit::compiler::frontend
