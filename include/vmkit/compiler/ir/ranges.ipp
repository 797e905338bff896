#pragma once

#include <bit>

#include <vmkit/compiler/ir/graph.hpp>
#include <vmkit/compiler/ir/ranges.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {
namespace range_analysis {

constexpr unsigned deepest_expression = 4;
constexpr std::size_t widest_phi = 4;

inline range analyze(node& integer, unsigned depth);

inline range of_arithmetic(op what, range left, range right, range all) {
    if (!left.fits_int32() || !right.fits_int32()) return all;
    range exact{left.low + right.low, left.high + right.high};
    if (what == op::subtract) exact = {left.low - right.high, left.high - right.low};
    if (what == op::multiply) {
        const auto [low, high] =
            std::minmax({left.low * right.low, left.low * right.high, left.high * right.low, left.high * right.high});
        exact = {low, high};
    }
    return exact.is_within(all) ? exact : all;
}

inline range of_shift(const node& shift, range shifted, range all) {
    if (!shift.input(1).is(op::constant)) {
        return shifted.low >= 0 && !shift.is(op::shift_left) ? range{0, shifted.high} : all;
    }
    const auto count = static_cast<int>(shift.input(1).number & (shift.result == type::int32 ? 31 : 63));
    if (shift.is(op::shift_left)) {
        const std::int64_t factor = std::int64_t{1} << std::min(count, 32);
        return of_arithmetic(op::multiply, shifted, {factor, factor}, all);
    }
    if (shift.is(op::shift_right) || shifted.low >= 0 || count == 0)
        return {shifted.low >> count, shifted.high >> count};
    return {0, all.high >> (count - 1)};
}

inline range of_binary(op what, range left, range right, range all) {
    switch (what) {
    case op::bit_and:
        if (left.low < 0 && right.low < 0) return all;
        return {0, std::min(left.low >= 0 ? left.high : all.high, right.low >= 0 ? right.high : all.high)};
    case op::bit_or:
    case op::bit_xor:
        if (left.low < 0 || right.low < 0) return all;
        return {0,
                static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(left.high | right.high) + 1) - 1)};
    case op::divide:
        if (right.low <= 0) return left.low >= 0 && right.low == 0 ? range{0, left.high} : all;
        return {std::min<std::int64_t>(left.low / right.low, 0), std::max<std::int64_t>(left.high / right.low, 0)};
    case op::remainder: {
        const std::int64_t most = right.low >= 0 && right.high > 0 ? right.high - 1 : all.high;
        return {left.low >= 0 ? 0 : -most, most};
    }
    case op::minimum: return {std::min(left.low, right.low), std::min(left.high, right.high)};
    case op::maximum: return {std::max(left.low, right.low), std::max(left.high, right.high)};
    default: return of_arithmetic(what, left, right, all);
    }
}

inline range of_phi(const node& phi, unsigned depth, range all) {
    // While a graph is being built its phis may lack inputs.
    const bool is_complete = phi.owner != nullptr && phi.owner->tree_end != 0;
    if (!is_complete || phi.owner->is_loop_header() || phi.inputs.size() > widest_phi) return all;
    range either{all.high, all.low};
    for (node* const input : phi.inputs) {
        const range one = analyze(*input, depth + 1);
        either = {std::min(either.low, one.low), std::max(either.high, one.high)};
        if (either == all) break;
    }
    return either.low <= either.high ? either : all;
}

inline range analyze(node& integer, unsigned depth) {
    const node& value = integer.origin();
    const range all = range::all_of(value.result);
    switch (value.what) {
    case op::constant: return {value.signed_value(), value.signed_value()};
    case op::test: return {0, 1};
    case op::compare: return {-1, 1};
    case op::array_length: return {0, all.high};
    case op::leading_zeros:
    case op::trailing_zeros:
    case op::bit_count: return {0, value.input(0).result == type::int32 ? 32 : 64};
    case op::narrow:
    case op::load_field:
    case op::load_element:
    case op::load_raw: return range_of(value.stored);
    default: break;
    }
    if (depth == deepest_expression) return all;
    const auto of_input = [&](std::size_t index) { return analyze(value.input(index), depth + 1); };
    switch (value.what) {
    case op::phi: return of_phi(value, depth, all);
    case op::convert: {
        const range converted = is_integer(value.input(0).result) ? of_input(0) : all;
        return converted.is_within(all) ? converted : all;
    }
    case op::shift_left:
    case op::shift_right:
    case op::unsigned_shift_right: return of_shift(value, of_input(0), all);
    case op::add:
    case op::subtract:
    case op::multiply:
    case op::divide:
    case op::remainder:
    case op::bit_and:
    case op::bit_or:
    case op::bit_xor:
    case op::minimum:
    case op::maximum: return of_binary(value.what, of_input(0), of_input(1), all);
    default: return all;
    }
}

}  // namespace range_analysis

VMKIT_DECL range range_of(node& integer) { return range_analysis::analyze(integer, 0); }

VMKIT_DECL std::optional<bool> decide_by_ranges(condition question, range left, range right) {
    switch (question) {
    case condition::equal:
        if (left.high < right.low || left.low > right.high) return false;
        if (left.low == left.high && left == right) return true;
        break;
    case condition::less:
        if (left.high < right.low) return true;
        if (left.low >= right.high) return false;
        break;
    case condition::less_or_equal:
        if (left.high <= right.low) return true;
        if (left.low > right.high) return false;
        break;
    case condition::below:
        if (left.high < 0 && right.low >= 0) return false;
        if (left.low >= 0 && right.high < 0) return true;
        if ((left.low >= 0 && right.low >= 0) || (left.high < 0 && right.high < 0)) {
            return decide_by_ranges(condition::less, left, right);
        }
        if (right == range{0, 0}) return false;
        break;
    default: break;
    }
    return std::nullopt;
}

}  // namespace vmkit::compiler::ir
