#pragma once

#include <optional>
#include <span>

#include <vmkit/compiler/builder/faults.hpp>

namespace vmkit::compiler::builder {

/// The seventh layer: the library's methods whose meaning the compiler knows.
class known_methods : public faults {
public:
    using faults::faults;

protected:
    /// Nothing if the call has to be made after all. Otherwise its result, which is null for void, or if the path
    /// ended.
    using outcome = std::optional<node*>;

    outcome call_known_method(const method& callee, known_method meaning, std::span<node* const> arguments) {
        const cpu_features& cpu = around_.cpu;
        const ir::type result = type_of_descriptor(classfile::return_descriptor(callee.descriptor()));
        const auto as = [&](op what, bool is_available = true, std::int64_t number = 0) -> outcome {
            if (!is_available) return std::nullopt;
            node& made = graph_.make_node({.what = what, .result = result, .number = number}, arguments);
            node* const folded = ir::fold(graph_, made);
            return folded != nullptr ? folded : &append(made);
        };
        using enum known_method;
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
            return &add({.what = op::rotate_left, .result = result},
                        {arguments[0], &add({.what = op::negate, .result = ir::type::int32}, {arguments[1]})});
        case multiply_high: return as(op::multiply_high);
        case multiply_exact: return exact_product(*arguments[0], *arguments[1]);
        case fused_multiply_add: return as(op::fused_multiply_add, cpu.fma);
        case rint: return as(op::round, cpu.sse41, 0);
        case floor: return as(op::round, cpu.sse41, 1);
        case ceil: return as(op::round, cpu.sse41, 2);
        case reachability_fence: as(op::keep_alive); return nullptr;

        case check_index: return checked_index(*arguments[0], *arguments[1]);
        case box: return boxed(callee, *arguments[0]);
        case array_length: return length_of_any(*arguments[0]);
        case reference_get: return &referent_of(*arguments[0]);
        case refers_to:
            return &add({.what = op::test, .result = result, .question = condition::equal},
                        {&referent_of(*arguments[0]), arguments[1]});
        case is_compile_constant: return &int_constant(is_constant(*arguments[0]) ? 1 : 0);
        case profile_boolean: return arguments[0];
        case check_customized: return is_constant(*arguments[0]) ? outcome{nullptr} : std::nullopt;
        default: return call_on_class(meaning, arguments);
        }
    }

    static bool is_constant(node& asked) { return asked.origin().is(op::object_constant); }

private:
    /// The class of a mirror that is a constant.
    const java_class* class_in(node& mirror) {
        return is_constant(mirror) ? &oracle_.class_of_mirror(mirror.origin()) : nullptr;
    }

    outcome call_on_class(known_method meaning, std::span<node* const> arguments) {
        using enum known_method;
        const bool is_of_unsafe = meaning == allocate_instance || meaning == should_be_initialized;
        const java_class* const type = class_in(*arguments[is_of_unsafe ? 1 : 0]);
        if (type == nullptr) return std::nullopt;
        const auto answer = [this](bool truth) { return &int_constant(truth ? 1 : 0); };
        switch (meaning) {
        case is_array: return answer(type->is_array());
        case is_interface: return answer(type->is_interface());
        case is_primitive: return answer(type->is_primitive());
        case is_instance: return type->is_primitive() ? answer(false) : &objects::is_instance(*arguments[1], *type);
        case cast: return type->is_primitive() ? std::nullopt : outcome{cast_to(*arguments[1], *type)};
        case is_assignable_from:
            if (const java_class* const other = class_in(*arguments[1])) return answer(other->is_subtype_of(*type));
            return std::nullopt;
        case new_array:
            if (const java_class* const array = type->array_class.acquire())
                return objects::new_array(*array, *arguments[1]);
            return std::nullopt;
        case allocate_instance: return can_allocate(*type) ? outcome{&new_instance(*type)} : std::nullopt;
        case should_be_initialized: return type->is_initialized() ? outcome{answer(false)} : std::nullopt;
        default: return std::nullopt;
        }
    }

    bool can_allocate(const java_class& type) const {
        return type.is_initialized() && !type.is_abstract() && !type.is_array() && !type.is_primitive() &&
               &type != around_.vm.core.class_class;
    }

    outcome checked_index(node& index, node& length) {
        node* const bound = guard({.question = condition::less, .is_negated = true}, length, &zero_like(length));
        return bound != nullptr ? guard({.question = condition::below}, index, bound) : nullptr;
    }

    node& referent_of(node& weak) {
        return load_at(weak, around_.vm.jdk->reference_layout().referent, ir::storage::reference, memory_order::opaque);
    }

    /// It fits if the upper half only repeats the sign of the lower.
    outcome exact_product(node& left, node& right) {
        if (!may_guess(leave_reason::untaken_path)) return std::nullopt;
        const auto apply = [this](op what, node& first, node& second) -> node& {
            return add({.what = what, .result = ir::type::int64}, {&first, &second});
        };
        node& product = apply(op::multiply, left, right);
        const node* const fits = guard({.reason = leave_reason::untaken_path}, apply(op::multiply_high, left, right),
                                       &apply(op::shift_right, product, int_constant(63)));
        return fits != nullptr ? &product : nullptr;
    }

    outcome length_of_any(node& array) {
        const ir::reference_facts& known = array.facts;
        if (!known.is_non_null || known.bound == nullptr || !known.bound->is_array()) return std::nullopt;
        return length_of(array).held;
    }

    /// The cache is the one static array that `valueOf` reads. If it never has, an ordinary allocation is all there is.
    outcome boxed(const method& value_of, node& primitive) {
        if (value_of.frame_size.load(std::memory_order_acquire) == method::untranslated) return std::nullopt;
        using read_of_array = code::op::get_static<reference>;
        const code::flow_graph instructions{*value_of.body};
        for (std::uint32_t index = 0; index < instructions.size(); ++index) {
            const auto& read_cache = code::instruction_at<read_of_array>(instructions[index].pc);
            if (!read_cache.head.is_resolved() || read_cache.head.opcode() != code::opcode_of<read_of_array>) continue;
            node& cache =
                oracle_.read(oracle_.constant_in(*read_cache.mirror), read_cache.offset, basic_type::reference);
            node pattern = allocation(op::box, *value_of.holder);
            pattern.number = std::ranges::find(value_of.holder->fields, false, &vmkit::field::is_static)->offset;
            return &add_with_state(pattern, {&primitive, &cache, length_of(cache).held});
        }
        return std::nullopt;
    }
};

}  // namespace vmkit::compiler::builder
