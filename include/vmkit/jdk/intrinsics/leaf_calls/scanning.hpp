#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include <emmintrin.h>

/// Loops that read memory many elements an iteration.
namespace vmkit::jdk::scanning {

constexpr std::size_t block_size = sizeof(__m128i);

template <class T>
[[gnu::always_inline]] inline T load(const void* from) {
    T loaded;
    std::memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

[[gnu::always_inline]] inline __m128i load_block(const void* from) {
    return _mm_loadu_si128(static_cast<const __m128i*>(from));
}

/// The index of the first byte that differs, or `size`. The last read overlaps the one before, so none goes beyond.
[[gnu::always_inline]] inline std::size_t first_difference(const void* one, const void* other, std::size_t size) {
    const auto* const left = static_cast<const std::byte*>(one);
    const auto* const right = static_cast<const std::byte*>(other);
    const auto in_two_words = [=]<class Word>(Word) {
        for (const std::size_t at : {std::size_t{0}, size - sizeof(Word)}) {
            if (const Word bits = load<Word>(left + at) ^ load<Word>(right + at))
                return at + std::countr_zero(bits) / 8;
        }
        return size;
    };
    if (size >= block_size) {
        for (std::size_t at = 0;; at = std::min(at + block_size, size - block_size)) {
            const unsigned equal = _mm_movemask_epi8(_mm_cmpeq_epi8(load_block(left + at), load_block(right + at)));
            if (equal != 0xFFFF) return at + std::countr_zero(~equal);
            if (at == size - block_size) return size;
        }
    }
    if (size >= 8) return in_two_words(std::uint64_t{});
    if (size >= 4) return in_two_words(std::uint32_t{});
    std::size_t at = 0;
    while (at < size && left[at] == right[at]) ++at;
    return at;
}

[[gnu::always_inline]] inline bool are_equal(const void* one, const void* other, std::size_t size) {
    return size > 4 * block_size ? std::memcmp(one, other, size) == 0 : first_difference(one, other, size) == size;
}

/// The index of the first `wanted`, or the size.
inline std::size_t find(std::span<const std::uint8_t> text, std::uint8_t wanted) {
    const void* const found = text.empty() ? nullptr : std::memchr(text.data(), wanted, text.size());
    return found == nullptr ? text.size() : static_cast<const std::uint8_t*>(found) - text.data();
}

inline std::size_t find(std::span<const char16_t> text, char16_t wanted) {
    constexpr std::size_t lanes = block_size / sizeof(char16_t);
    const __m128i pattern = _mm_set1_epi16(static_cast<short>(wanted));
    std::size_t at = 0;
    for (; at + lanes <= text.size(); at += lanes) {
        const unsigned equal = _mm_movemask_epi8(_mm_cmpeq_epi16(load_block(&text[at]), pattern));
        if (equal != 0) return at + std::countr_zero(equal) / sizeof(char16_t);
    }
    while (at < text.size() && text[at] != wanted) ++at;
    return at;
}

constexpr std::uint32_t power_of_31(std::size_t exponent) { return exponent == 0 ? 1 : 31 * power_of_31(exponent - 1); }

/// `hash = 31 * hash + element` over all elements. Sums in separate lanes need not wait for each other.
template <class T>
[[gnu::always_inline]] inline std::uint32_t polynomial_hash(std::uint32_t hash, std::span<T> rest) {
    constexpr std::size_t lanes = 32;
    if (rest.size() >= 4 * lanes) {
        constexpr std::uint32_t stride = power_of_31(lanes);
        std::uint32_t sums[lanes] = {};
        sums[lanes - 1] = hash;
        for (; rest.size() >= lanes; rest = rest.subspan(lanes)) {
            for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] = sums[lane] * stride + rest[lane];
        }
        hash = 0;
        for (const std::uint32_t sum : sums) hash = hash * 31 + sum;
    }
    constexpr std::uint32_t weights[] = {1, power_of_31(1), power_of_31(2), power_of_31(3), power_of_31(4)};
    for (; rest.size() >= 4; rest = rest.subspan(4)) {
        hash = hash * weights[4] + (rest[0] * weights[3] + rest[1] * weights[2] + rest[2] * weights[1] + rest[3]);
    }
    for (const T element : rest) hash = hash * 31 + element;
    return hash;
}

}  // namespace vmkit::jdk::scanning
