#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include <vmkit/compiler/frontend/allocations.hpp>
#include <vmkit/compiler/frontend/type_tests.hpp>

/// The library's methods whose calls become nodes.
namespace vmkit::compiler::frontend {

/// Nothing if the call has to be made after all. Otherwise its result, which is null for void, or if the path ended.
using intrinsic_outcome = std::optional<node*>;

inline bool is_constant_object(node& asked) { return asked.origin().is(op::object_constant); }

namespace intrinsics {

/// The class of a mirror that is a constant.
inline const java_class* class_in(graph_cursor& at, node& mirror) {
    return is_constant_object(mirror) ? &at.program.class_of_mirror(mirror.origin()) : nullptr;
}

inline bool can_allocate(const runtime& vm, const java_class& type) {
    return type.is_initialized() && !type.is_abstract() && !type.is_array() && !type.is_primitive() &&
           &type != vm.core.class_class;
}

inline intrinsic_outcome on_constant_class(graph_cursor& at, graph_intrinsic meaning,
                                           std::span<node* const> arguments) {
    const bool is_of_unsafe =
        meaning == graph_intrinsic::allocate_instance || meaning == graph_intrinsic::should_be_initialized;
    const java_class* const type = class_in(at, *arguments[is_of_unsafe ? 1 : 0]);
    if (type == nullptr) return std::nullopt;
    const auto answer = [&at](bool truth) { return &at.int_constant(truth ? 1 : 0); };
    switch (meaning) {
    case graph_intrinsic::is_array: return answer(type->is_array());
    case graph_intrinsic::is_interface: return answer(type->is_interface());
    case graph_intrinsic::is_primitive: return answer(type->is_primitive());
    case graph_intrinsic::is_instance:
        return type->is_primitive() ? answer(false) : &test_instance(at, *arguments[1], *type);
    case graph_intrinsic::cast:
        if (!type->is_primitive()) return guard_cast(at, *arguments[1], *type);
        break;
    case graph_intrinsic::is_assignable_from:
        if (const java_class* const other = class_in(at, *arguments[1])) return answer(other->is_subtype_of(*type));
        break;
    case graph_intrinsic::new_array:
        if (const java_class* const array = type->array_class.acquire())
            return new_array(at, *array, *arguments[1], no_allocation_site);
        break;
    case graph_intrinsic::allocate_instance:
        if (can_allocate(at.around.vm, *type)) return &new_instance(at, *type, no_allocation_site);
        break;
    case graph_intrinsic::should_be_initialized:
        if (type->is_initialized()) return answer(false);
        break;
    default: break;
    }
    return std::nullopt;
}

inline node* checked_index(graph_cursor& at, node& index, node& length) {
    node* const bound = guard_not_negative(at, length);
    return bound != nullptr ? guard(at, {.question = condition::below}, index, bound) : nullptr;
}

/// The collector clears it, and its barrier must run in each phase. So the load is opaque: no pass merges or moves it.
inline node& referent_of(graph_cursor& at, node& weak) {
    const node pattern{.what = op::load_field,
                       .result = ir::type::reference,
                       .stored = ir::storage::reference,
                       .order = memory_order::opaque,
                       .may_be_weak = true,
                       .number = at.around.vm.jdk->reference_layout().referent};
    return at.add(pattern, {&weak});
}

/// It fits if the upper half only repeats the sign of the lower.
inline intrinsic_outcome exact_product(graph_cursor& at, node& left, node& right) {
    if (!may_speculate(at, deopt_reason::untaken_path)) return std::nullopt;
    const auto apply = [&at](op what, node& first, node& second) -> node& {
        return at.add({.what = what, .result = ir::type::int64}, {&first, &second});
    };
    node& product = apply(op::multiply, left, right);
    node& upper_half = apply(op::multiply_high, left, right);
    node& sign = apply(op::shift_right, product, at.int_constant(63));
    return guard(at, {.reason = deopt_reason::untaken_path}, upper_half, &sign) != nullptr ? &product : nullptr;
}

inline intrinsic_outcome length_of_any(graph_cursor& at, node& array) {
    const ir::reference_facts& known = array.facts;
    if (!known.is_non_null || known.bound == nullptr || !known.bound->is_array()) return std::nullopt;
    return &load_length(at, array);
}

/// Of the first `new` in the code.
inline allocation_site site_of_new(const code::flow_graph& instructions) {
    for (std::uint32_t index = 0; index < instructions.size(); ++index) {
        const auto& made = code::instruction_at<code::op::new_instance>(instructions[index].pc);
        if (made.head.is_resolved() && made.head.opcode() == code::opcode_of<code::op::new_instance>) return made.site;
    }
    return no_allocation_site;
}

/// The cache is the one static array that `valueOf` reads. If it never has, an ordinary allocation is all there is.
inline intrinsic_outcome boxed(graph_cursor& at, const method& value_of, node& primitive) {
    if (value_of.frame_size.load(std::memory_order_acquire) == method::untranslated) return std::nullopt;
    using read_of_array = code::op::get_static<code::reference>;
    const code::flow_graph instructions{*value_of.body};
    for (std::uint32_t index = 0; index < instructions.size(); ++index) {
        const auto& read_cache = code::instruction_at<read_of_array>(instructions[index].pc);
        if (!read_cache.head.is_resolved() || read_cache.head.opcode() != code::opcode_of<read_of_array>) continue;
        const allocation_site site = site_of_new(instructions);
        // Its `new` gets a number only when it first runs.
        if (site == no_allocation_site && at.around.vm.heap->sites() != nullptr) return std::nullopt;
        node& cache =
            at.program.read(at.program.constant_in(*read_cache.mirror), read_cache.offset, basic_type::reference);
        node pattern = allocation(op::box, *value_of.holder, site);
        pattern.number = std::ranges::find(value_of.holder->fields, false, &field::is_static)->offset;
        return &add_with_state(at, pattern, {&primitive, &cache, &load_length(at, cache)});
    }
    return std::nullopt;
}

}  // namespace intrinsics

inline intrinsic_outcome build_intrinsic(graph_cursor& at, const method& callee, graph_intrinsic meaning,
                                         std::span<node* const> arguments) {
    const cpu_features& cpu = at.around.cpu;
    const ir::type result = type_of_descriptor(classfile::return_descriptor(callee.descriptor()));
    const auto as = [&](op what, bool is_available = true, std::int64_t number = 0) -> intrinsic_outcome {
        if (!is_available) return std::nullopt;
        return &at.fold_or_append(at.graph.make_node({.what = what, .result = result, .number = number}, arguments));
    };
    using enum graph_intrinsic;
    switch (meaning) {
    case none:
    case caller_class: return std::nullopt;
    case minimum: return as(op::minimum);
    case maximum: return as(op::maximum);
    case absolute: return as(op::absolute);
    case leading_zeros: return as(op::leading_zeros, cpu.lzcnt);
    case trailing_zeros: return as(op::trailing_zeros, cpu.bmi1);
    case bit_count: return as(op::bit_count, cpu.popcnt);
    case reverse_bytes: return as(op::reverse_bytes);
    case rotate_left: return as(op::rotate_left);
    case rotate_right:
        return &at.add({.what = op::rotate_left, .result = result},
                       {arguments[0], &at.add({.what = op::negate, .result = ir::type::int32}, {arguments[1]})});
    case multiply_high: return as(op::multiply_high);
    case multiply_exact: return intrinsics::exact_product(at, *arguments[0], *arguments[1]);
    case fused_multiply_add: return as(op::fused_multiply_add, cpu.fma);
    case rint: return as(op::round, cpu.sse41, 0);
    case floor: return as(op::round, cpu.sse41, 1);
    case ceil: return as(op::round, cpu.sse41, 2);
    case reachability_fence: as(op::keep_alive); return nullptr;

    case check_index: return intrinsics::checked_index(at, *arguments[0], *arguments[1]);
    case box: return intrinsics::boxed(at, callee, *arguments[0]);
    case array_length: return intrinsics::length_of_any(at, *arguments[0]);
    case reference_get: return &intrinsics::referent_of(at, *arguments[0]);
    case refers_to:
        // A barrier would keep the referent alive, which the leaf call does not.
        if (at.around.vm.heap->barriers_on_loads() != load_barriers::none) return std::nullopt;
        return &at.add({.what = op::test, .result = result, .question = condition::equal},
                       {&intrinsics::referent_of(at, *arguments[0]), arguments[1]});
    case is_compile_constant: return &at.int_constant(is_constant_object(*arguments[0]) ? 1 : 0);
    case profile_boolean: return arguments[0];
    case check_customized: return is_constant_object(*arguments[0]) ? intrinsic_outcome{nullptr} : std::nullopt;
    default: return intrinsics::on_constant_class(at, meaning, arguments);
    }
}

}  // namespace vmkit::compiler::frontend
