#pragma once

#include <bit>
#include <cmath>

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/ir/memory_model.hpp>
#include <vmkit/compiler/ir/ranges.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {
namespace folding {

/// An operator that cannot fail need not wait for the checks of its inputs.
inline void drop_checks_of_inputs(node& asked) {
    const bool is_division = is_integer(asked.result) && (asked.is(op::divide) || asked.is(op::remainder));
    for (std::size_t index = 0; index < asked.inputs.size(); ++index) {
        node& unchecked = asked.input(index).origin();
        const bool is_safe = !is_division || index == 0 || (unchecked.is(op::constant) && unchecked.number != 0);
        if (is_safe) asked.inputs[index] = &unchecked;
    }
}

/// What has the same bits as `value` in as many bytes as `stored` takes.
inline node& without_truncation(node& value, storage stored) {
    if (stored > storage::int16) return value;
    const std::int64_t kept = stored == storage::int8 ? 0xFF : 0xFFFF;
    if (value.is(op::narrow) && (value.stored != storage::int8 || stored == storage::int8)) return value.input(0);
    const bool is_mask = value.is(op::bit_and) && value.input(1).is(op::constant);
    return is_mask && (value.input(1).number & kept) == kept ? value.input(0) : value;
}

inline node* fold_conversion(node& asked) {
    node& value = asked.input(0);
    if (value.result == asked.result) return &value;
    if (!value.is(op::convert) || value.input(0).result != asked.result) return nullptr;
    node& original = value.input(0);
    const bool came_back_whole =
        asked.result == type::int32
            ? value.result != type::float32
            : asked.result == type::int64 && value.result == type::int32 && range_of(original).fits_int32();
    return came_back_whole ? &original : nullptr;
}

/// Dividing by a power of two gives just what multiplying by its reciprocal does.
inline void fold_real_division(graph& within, node& asked) {
    if (!asked.input(1).is(op::constant)) return;
    const auto bits = static_cast<std::uint64_t>(asked.input(1).number);
    const bool is_float = asked.result == type::float32;
    const double divisor =
        is_float ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
    int exponent = 0;
    if (std::fabs(std::frexp(divisor, &exponent)) != 0.5 || exponent < -100 || exponent > 100) return;
    asked.what = op::multiply;
    asked.inputs[1] =
        &within.constant(asked.result, is_float ? std::bit_cast<std::uint32_t>(static_cast<float>(1 / divisor))
                                                : std::bit_cast<std::uint64_t>(1 / divisor));
}

inline node* fold_operator(graph& within, node& asked) {
    drop_checks_of_inputs(asked);
    if (node* const value = evaluate(within, asked)) return value;
    node& first = asked.input(0);
    switch (asked.what) {
    case op::negate: return first.is(op::negate) ? &first.input(0) : nullptr;
    case op::reinterpret:
    case op::reverse_bytes: return first.is(asked.what) ? &first.input(0) : nullptr;
    case op::convert: return fold_conversion(asked);
    case op::absolute: return is_integer(asked.result) && range_of(first).low >= 0 ? &first : nullptr;
    case op::narrow:
        if (range_of(first).is_within(range_of(asked.stored))) return &first;
        asked.inputs[0] = &without_truncation(first, asked.stored);
        return asked.inputs[0] != &first ? fold_operator(within, asked) : nullptr;
    case op::compare:
    case op::multiply_high: return nullptr;
    default: break;
    }
    if (asked.inputs.size() != 2) return nullptr;
    if (is_integer(asked.result)) return fold_integer(within, asked);
    if (asked.is(op::divide)) fold_real_division(within, asked);
    return nullptr;
}

inline node* fold_metadata(graph& within, const node& asked) {
    const node& holder = asked.input(0).origin();
    // A null address is loaded from only where the program cannot get to.
    if (!holder.is(op::constant) || holder.number == 0) return nullptr;
    const auto where = static_cast<std::uint32_t>(holder.number + asked.number);
    const std::int32_t value =
        asked.stored == storage::int8 ? *pointer_at<const std::int8_t>(where) : *pointer_at<const std::int32_t>(where);
    return &within.constant(type::int32, static_cast<std::uint32_t>(value));
}

inline node* fold_selection(node& asked) {
    drop_checks_of_inputs(asked);
    if (asked.inputs[2] == asked.inputs[3]) return asked.inputs[2];
    node test{
        .what = op::test, .question = asked.question, .is_negated = asked.is_negated, .inputs = asked.inputs.first(2)};
    const std::optional<bool> holds = decide(test);
    return holds ? asked.inputs[*holds ? 2 : 3] : nullptr;
}

}  // namespace folding

VMKIT_DECL node* fold(graph& within, node& asked) {
    if (asked.is(op::guard) || asked.is(op::branch) || asked.is(op::test)) return fold_conditional(within, asked);
    if (asked.what >= op::add && asked.what <= op::round) return folding::fold_operator(within, asked);
    switch (asked.what) {
    case op::select: return folding::fold_selection(asked);
    case op::refine: {
        node& value = asked.input(0);
        if (asked.result != type::reference) return nullptr;
        if (implies(value.facts, asked.facts)) return &value;
        asked.facts = joint_facts(value.facts, asked.facts);
        return nullptr;
    }
    case op::array_length: {
        const node& array = asked.input(0).origin();
        return array.is(op::allocate_array) ? &array.input(0) : nullptr;
    }
    case op::class_of: {
        const java_class* const exact = exact_class(asked.input(0).facts);
        return exact != nullptr ? &within.constant(type::int32, address_of(exact)) : nullptr;
    }
    case op::load_metadata: return folding::fold_metadata(within, asked);
    case op::load_field: {
        const node& holder = asked.input(0).origin();
        const bool is_unboxing = holder.is(op::box) && holder.number == asked.number &&
                                 holder.input(0).result == asked.result && !is_ordered(asked);
        return is_unboxing ? &holder.input(0) : nullptr;
    }
    case op::store_field:
    case op::store_element:
    case op::store_raw:
        asked.inputs.back() = &folding::without_truncation(*asked.inputs.back(), asked.stored);
        return nullptr;
    default: return nullptr;
    }
}

}  // namespace vmkit::compiler::ir
