#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

#include <vmkit/compiler/ir/node.hpp>

namespace vmkit::compiler::ir {

/// The values that an integer may have, both ends included.
struct range {
    std::int64_t low;
    std::int64_t high;

    static constexpr range all_of(type integer) {
        using narrow = std::numeric_limits<std::int32_t>;
        using wide = std::numeric_limits<std::int64_t>;
        return integer == type::int32 ? range{narrow::min(), narrow::max()} : range{wide::min(), wide::max()};
    }

    constexpr bool is_within(range outer) const { return low >= outer.low && high <= outer.high; }
    constexpr bool fits_int32() const { return is_within(all_of(type::int32)); }
    constexpr range shifted(std::int64_t by) const { return {low + by, high + by}; }
    constexpr range clipped(range to) const { return {std::max(low, to.low), std::min(high, to.high)}; }

    friend constexpr bool operator==(range, range) = default;
};

constexpr bool is_integer(type asked) { return asked == type::int32 || asked == type::int64; }

/// What a narrow load or a `narrow` can give.
constexpr range range_of(storage stored) {
    switch (stored) {
    case storage::int8: return {-0x80, 0x7F};
    case storage::uint16: return {0, 0xFFFF};
    case storage::int16: return {-0x8000, 0x7FFF};
    default: return range::all_of(type_of(stored));
    }
}

/// What follows from how an integer is computed. No guard counts, so it holds wherever the node may move.
range range_of(node& integer);

/// Whether a condition on integers holds, without its negation.
std::optional<bool> decide_by_ranges(condition question, range left, range right);

/// An integer as `base + offset`, where the sum may wrap. An int64 has no offset.
struct offset_value {
    node* base;
    std::int64_t offset;

    static offset_value of(node& integer) {
        node& sum = integer.origin();
        if (!sum.is(op::add) || sum.result != type::int32 || !sum.input(1).is(op::constant)) return {&sum, 0};
        return {&sum.input(0).origin(), sum.input(1).signed_value()};
    }
};

}  // namespace vmkit::compiler::ir
