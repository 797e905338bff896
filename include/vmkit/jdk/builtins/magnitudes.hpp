#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

/// Arithmetic on BigInteger's magnitudes: unsigned numbers in 32-bit digits, the most significant first.
namespace vmkit::jdk::magnitudes {

using digit = std::uint32_t;
/// Two digits. Limbs are kept with the least significant first.
using limb = std::uint64_t;

inline std::pmr::vector<limb> limbs_of(std::span<const digit> number, std::pmr::memory_resource& memory) {
    std::pmr::vector<limb> limbs((number.size() + 1) / 2, &memory);
    for (std::size_t place = 0; place < number.size(); ++place) {
        limbs[place / 2] |= limb{number[number.size() - 1 - place]} << (place % 2 * 32);
    }
    return limbs;
}

/// `product` has as many digits as the factors together, and may overlap them.
inline void multiply(std::span<const digit> left, std::span<const digit> right, std::span<digit> product) {
    std::array<std::byte, 2048> scratch;  // Enough for factors of 4096 bits.
    std::pmr::monotonic_buffer_resource memory{scratch.data(), scratch.size()};
    const std::pmr::vector<limb> rows = limbs_of(left, memory);
    const std::pmr::vector<limb> columns = limbs_of(right, memory);
    std::pmr::vector<limb> sum(rows.size() + columns.size(), &memory);

    for (std::size_t row = 0; row < rows.size(); ++row) {
        const __uint128_t factor = rows[row];
        limb carry = 0;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const __uint128_t partial = factor * columns[column] + sum[row + column] + carry;
            sum[row + column] = static_cast<limb>(partial);
            carry = static_cast<limb>(partial >> 64);
        }
        sum[row + columns.size()] = carry;
    }
    for (std::size_t place = 0; place < product.size(); ++place) {
        product[product.size() - 1 - place] = static_cast<digit>(sum[place / 2] >> (place % 2 * 32));
    }
}

/// Adds `number * factor` to `sum`, which has as many digits, and returns the digit that is carried out.
inline digit multiply_add(std::span<digit> sum, std::span<const digit> number, digit factor) {
    limb carry = 0;
    for (std::size_t at = number.size(); at-- != 0;) {
        carry += limb{number[at]} * factor + sum[at];
        sum[at] = static_cast<digit>(carry);
        carry >>= 32;
    }
    return static_cast<digit>(carry);
}

}  // namespace vmkit::jdk::magnitudes
