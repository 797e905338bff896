#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include <vmkit/code/arithmetic.hpp>
#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {
namespace evaluation {

namespace java = code::arithmetic;

template <class T>
using bits_of = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <class T>
T value_of(const node& constant) {
    return std::bit_cast<T>(static_cast<bits_of<T>>(constant.number));
}

template <class T>
node* constant_of(graph& within, T value) {
    constexpr type narrow = std::integral<T> ? type::int32 : type::float32;
    constexpr type wide = std::integral<T> ? type::int64 : type::float64;
    return &within.constant(sizeof(T) == 4 ? narrow : wide, std::bit_cast<bits_of<T>>(value));
}

template <class From>
node* converted(graph& within, From value, type to) {
    switch (to) {
    case type::int32: return constant_of(within, java::convert<std::int32_t>::apply(value));
    case type::int64: return constant_of(within, java::convert<std::int64_t>::apply(value));
    case type::float32: return constant_of(within, java::convert<float>::apply(value));
    default: return constant_of(within, java::convert<double>::apply(value));
    }
}

inline std::int32_t narrowed(std::int32_t value, storage stored) {
    switch (stored) {
    case storage::int8: return java::convert<std::int8_t>::apply(value);
    case storage::uint16: return java::convert<std::uint16_t>::apply(value);
    case storage::int16: return java::convert<std::int16_t>::apply(value);
    default: return value;
    }
}

template <std::integral T>
node* of_integers(graph& within, const node& asked, T left, T right) {
    const auto give = [&](auto value) { return constant_of(within, value); };
    const auto count = value_of<std::int32_t>(*asked.inputs.back());
    const auto bits = java::wrapping(left);
    switch (asked.what) {
    case op::bit_and: return give(java::bit_and::apply(left, right));
    case op::bit_or: return give(java::bit_or::apply(left, right));
    case op::bit_xor: return give(java::bit_xor::apply(left, right));
    case op::shift_left: return give(java::shift_left::apply(left, count));
    case op::shift_right: return give(java::shift_right::apply(left, count));
    case op::unsigned_shift_right: return give(java::unsigned_shift_right::apply(left, count));
    case op::rotate_left: return give(std::rotl(bits, java::shift::count<T>(count)));
    case op::narrow: return give(narrowed(static_cast<std::int32_t>(left), asked.stored));
    case op::minimum: return give(std::min(left, right));
    case op::maximum: return give(std::max(left, right));
    case op::absolute: return give(left < 0 ? java::negate::apply(left) : left);
    case op::leading_zeros: return give(std::countl_zero(bits));
    case op::trailing_zeros: return give(std::countr_zero(bits));
    case op::bit_count: return give(std::popcount(bits));
    case op::reverse_bytes: return give(static_cast<T>(__builtin_bswap64(bits) >> (64 - 8 * sizeof(T))));
    default: return nullptr;
    }
}

template <class T>
node* of_numbers(graph& within, const node& asked) {
    const auto give = [&](auto value) { return constant_of(within, value); };
    const T left = value_of<T>(asked.input(0));
    const T right = value_of<T>(*asked.inputs.back());
    const bool can_divide = std::floating_point<T> || right != 0;
    switch (asked.what) {
    case op::add: return give(java::add::apply(left, right));
    case op::subtract: return give(java::subtract::apply(left, right));
    case op::multiply: return give(java::multiply::apply(left, right));
    case op::divide: return can_divide ? give(java::divide::apply(left, right)) : nullptr;
    case op::remainder: return can_divide ? give(java::remainder::apply(left, right)) : nullptr;
    case op::negate: return give(java::negate::apply(left));
    case op::convert: return converted(within, left, asked.result);
    case op::reinterpret: return &within.constant(asked.result, std::bit_cast<bits_of<T>>(left));
    case op::compare:
        return give(asked.number < 0 ? java::compare<-1>::apply(left, right) : java::compare<1>::apply(left, right));
    default: break;
    }
    if constexpr (std::integral<T>) {
        return of_integers(within, asked, left, right);
    } else {
        if (asked.is(op::square_root)) return give(static_cast<T>(java::square_root::apply(left)));
        return asked.is(op::absolute) ? give(std::fabs(left)) : nullptr;
    }
}

}  // namespace evaluation

VMKIT_DECL node* evaluate(graph& within, const node& asked) {
    const auto is_constant = [](const node* input) { return input->is(op::constant); };
    if (asked.inputs.empty() || !std::all_of(asked.inputs.begin(), asked.inputs.end(), is_constant)) return nullptr;
    switch (asked.input(0).result) {
    case type::int32: return evaluation::of_numbers<std::int32_t>(within, asked);
    case type::int64: return evaluation::of_numbers<std::int64_t>(within, asked);
    case type::float32: return evaluation::of_numbers<float>(within, asked);
    case type::float64: return evaluation::of_numbers<double>(within, asked);
    default: return nullptr;
    }
}

}  // namespace vmkit::compiler::ir
