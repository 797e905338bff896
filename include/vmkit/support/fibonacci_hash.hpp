#pragma once

#include <cstdint>

namespace vmkit {

/// 2^64 over the golden ratio. Its multiples are spread evenly over all 64-bit numbers.
constexpr std::uint64_t golden_multiplier = 0x9E3779B97F4A7C15;

/// An index of 1 to 64 `bits`. Keys that are close together get indices that are far apart.
constexpr std::uint64_t fibonacci_hash(std::uint64_t key, unsigned bits) {
    return key * golden_multiplier >> (64 - bits);
}

}  // namespace vmkit
