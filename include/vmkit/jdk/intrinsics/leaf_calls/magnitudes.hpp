#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

/// Arithmetic on BigInteger's magnitudes: unsigned numbers in 32-bit digits, the most significant first.
namespace vmkit::jdk::magnitudes {

using digit = std::uint32_t;
/// Two digits. Limbs are kept with the least significant first.
using limb = std::uint64_t;

/// Room for limbs: on the stack, up to what a product of two 4096-bit numbers takes.
class scratch {
public:
    explicit scratch(std::size_t size) : large_(size > small_.size() ? size : 0) {}

    std::span<limb> zeros(std::size_t count) {
        const std::span<limb> taken = take(count);
        std::fill(taken.begin(), taken.end(), 0);
        return taken;
    }

    std::span<limb> limbs_of(std::span<const digit> number) {
        const std::span<limb> limbs = take((number.size() + 1) / 2);
        for (std::size_t place = 0; place < number.size() / 2; ++place) {
            const std::size_t low = number.size() - 1 - 2 * place;
            limbs[place] = limb{number[low - 1]} << 32 | number[low];
        }
        if (number.size() % 2 != 0) limbs.back() = number.front();
        return limbs;
    }

private:
    std::span<limb> take(std::size_t count) {
        used_ += count;
        return {(large_.empty() ? small_.data() : large_.data()) + used_ - count, count};
    }

    std::array<limb, 384> small_;
    std::vector<limb> large_;
    std::size_t used_ = 0;
};

inline void store(std::span<const limb> limbs, std::span<digit> number) {
    for (std::size_t place = 0; place < number.size(); ++place) {
        number[number.size() - 1 - place] = static_cast<digit>(limbs[place / 2] >> (place % 2 * 32));
    }
}

/// Adds `number * factor` to the start of `sum`, and returns the limb that is carried out.
inline limb add_row(std::span<limb> sum, std::span<const limb> number, __uint128_t factor) {
    limb carry = 0;
    for (std::size_t place = 0; place < number.size(); ++place) {
        const __uint128_t partial = factor * number[place] + sum[place] + carry;
        sum[place] = static_cast<limb>(partial);
        carry = static_cast<limb>(partial >> 64);
    }
    return carry;
}

inline std::span<limb> product_of(std::span<const digit> left, std::span<const digit> right, scratch& memory) {
    const std::span<limb> rows = memory.limbs_of(left);
    const std::span<limb> columns = memory.limbs_of(right);
    const std::span<limb> sum = memory.zeros(rows.size() + columns.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        sum[row + columns.size()] = add_row(sum.subspan(row), columns, rows[row]);
    }
    return sum;
}

/// `product` has as many digits as the factors together, and may overlap them.
inline void multiply(std::span<const digit> left, std::span<const digit> right, std::span<digit> product) {
    scratch memory{product.size() + 2};
    store(product_of(left, right, memory), product);
}

/// `left * right / R` modulo `modulus`, where R is one more than its digits can hold. All four numbers have the same
/// even size, and `inverse * modulus` is -1 modulo 2^64.
inline void montgomery_multiply(std::span<const digit> left, std::span<const digit> right,
                                std::span<const digit> modulus, limb inverse, std::span<digit> product) {
    scratch memory{3 * modulus.size() + 4};
    const std::span<limb> sum = product_of(left, right, memory);
    const std::span<limb> divisor = memory.limbs_of(modulus);
    const std::span<limb> upper = sum.subspan(divisor.size());
    limb overflow = 0;
    for (std::size_t row = 0; row < divisor.size(); ++row) {
        const __uint128_t total =
            __uint128_t{add_row(sum.subspan(row), divisor, sum[row] * inverse)} + upper[row] + overflow;
        upper[row] = static_cast<limb>(total);
        overflow = static_cast<limb>(total >> 64);
    }
    if (overflow != 0 ||
        !std::lexicographical_compare(upper.rbegin(), upper.rend(), divisor.rbegin(), divisor.rend())) {
        limb borrow = 0;
        for (std::size_t place = 0; place < upper.size(); ++place) {
            const __uint128_t difference = __uint128_t{upper[place]} - divisor[place] - borrow;
            upper[place] = static_cast<limb>(difference);
            borrow = static_cast<limb>(difference >> 127);
        }
    }
    store(upper, product);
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
