#pragma once

#include <vmkit/compiler/frontend/memory.hpp>

/// Casts, `instanceof` and what else asks for an object's class.
namespace vmkit::compiler::frontend {

inline node* guard_cast(graph_cursor& at, node& checked, const java_class& wanted) {
    if (&wanted == at.around.vm.core.object_class) return &checked;
    return guard(at, {.question = condition::is_instance_or_null, .subject = &wanted}, checked);
}

/// A type test whose class is unresolved has only ever met null.
inline node* guard_still_null(graph_cursor& at, node& tested) {
    return guard(at, {.reason = reason_for_unresolved(at)}, tested, &at.zero_like(tested));
}

inline node& test_instance(graph_cursor& at, node& tested, const java_class& wanted) {
    return at.add({.what = op::test, .result = ir::type::int32, .question = condition::is_instance, .subject = &wanted},
                  {&tested});
}

/// Returns whether the path goes on.
inline bool guard_array_store(graph_cursor& at, node& array, node& stored) {
    const ir::reference_facts known = at.best_known(array).facts;
    const node& source = stored.origin();
    const bool is_own_element = source.is(op::load_element) && &source.input(0).origin() == &array.origin();
    if (stored.is_null() || is_own_element) return true;
    if (known.is_exact && known.bound->is_array()) return guard_cast(at, stored, *known.bound->component) != nullptr;
    node& component = load_metadata(at, load_class(at, array), offset_of(&java_class::component));
    return guard(at, {.question = condition::fits_class}, stored, &component) != nullptr;
}

inline node& load_mirror(graph_cursor& at, node& instance) {
    if (instance.facts.is_exact) return at.program.constant_in(*instance.facts.bound->mirror_cell);
    const node pattern{
        .what = op::load_cell, .result = ir::type::reference, .facts = {true, true, at.around.vm.core.class_class}};
    return at.add(pattern, {&load_metadata(at, load_class(at, instance), offset_of(&java_class::mirror_cell))});
}

}  // namespace vmkit::compiler::frontend
