#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <immintrin.h>

#include <vmkit/jdk/intrinsics/leaf_calls/scanning.hpp>

/// The compression functions of FIPS 180-4, by the processor's own instructions. Each step is four rounds.
namespace vmkit::jdk::sha {

using block = std::span<const std::uint8_t, 64>;

/// The first 32 bits of the fractions of the cube roots of the first primes.
inline constexpr std::array<std::uint32_t, 64> round_constants = [] {
    __extension__ using wide = unsigned __int128;
    std::array<std::uint32_t, 64> made{};
    unsigned prime = 1;
    for (std::uint32_t& each : made) {
        for (unsigned divisor = 0; divisor != prime;) {
            ++prime;
            for (divisor = 2; prime % divisor != 0;) ++divisor;
        }
        wide root = 0;
        for (wide bit = wide{1} << 35; bit != 0; bit >>= 1) {
            if ((root | bit) * (root | bit) * (root | bit) <= wide{prime} << 96) root |= bit;
        }
        each = static_cast<std::uint32_t>(root);
    }
    return made;
}();

/// From the highest lane down.
inline std::array<std::int32_t, 4> lanes_of(__m128i vector) {
    const auto lanes = scanning::load<std::array<std::int32_t, 4>>(&vector);
    return {lanes[3], lanes[2], lanes[1], lanes[0]};
}

[[gnu::target("sha,sse4.1")]] inline void compress_256(std::span<std::int32_t, 8> state, block message) {
    const __m128i big_endian = _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3);
    __m128i abef = _mm_set_epi32(state[0], state[1], state[4], state[5]);
    __m128i cdgh = _mm_set_epi32(state[2], state[3], state[6], state[7]);
    const __m128i first_abef = abef;
    const __m128i first_cdgh = cdgh;
    __m128i words[4];
#pragma GCC unroll 16
    for (std::size_t step = 0; step < 16; ++step) {
        __m128i& next = words[step % 4];
        if (step < 4) {
            next = _mm_shuffle_epi8(scanning::load_block(&message[16 * step]), big_endian);
        } else {
            const __m128i latest = words[(step + 3) % 4];
            const __m128i seven_before = _mm_alignr_epi8(latest, words[(step + 2) % 4], 4);
            next = _mm_sha256msg1_epu32(next, words[(step + 1) % 4]);
            next = _mm_sha256msg2_epu32(_mm_add_epi32(next, seven_before), latest);
        }
        const __m128i added = _mm_add_epi32(next, scanning::load_block(&round_constants[4 * step]));
        cdgh = _mm_sha256rnds2_epu32(cdgh, abef, added);
        abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(added, added));
    }
    const auto [a, b, e, f] = lanes_of(_mm_add_epi32(abef, first_abef));
    const auto [c, d, g, h] = lanes_of(_mm_add_epi32(cdgh, first_cdgh));
    std::ranges::copy(std::array{a, b, c, d, e, f, g, h}, state.begin());
}

[[gnu::target("sha,sse4.1")]] inline void compress_1(std::span<std::int32_t, 5> state, block message) {
    const __m128i reversed = _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const __m128i first_abcd = _mm_set_epi32(state[0], state[1], state[2], state[3]);
    const __m128i first_e = _mm_set_epi32(state[4], 0, 0, 0);
    __m128i abcd = first_abcd;
    __m128i before = abcd;
    __m128i words[4];
#pragma GCC unroll 20
    for (std::size_t step = 0; step < 20; ++step) {
        __m128i& next = words[step % 4];
        if (step < 4) {
            next = _mm_shuffle_epi8(scanning::load_block(&message[16 * step]), reversed);
        } else {
            next = _mm_xor_si128(_mm_sha1msg1_epu32(next, words[(step + 1) % 4]), words[(step + 2) % 4]);
            next = _mm_sha1msg2_epu32(next, words[(step + 3) % 4]);
        }
        const __m128i added = step == 0 ? _mm_add_epi32(first_e, next) : _mm_sha1nexte_epu32(before, next);
        before = abcd;
        switch (step / 5) {
        case 0: abcd = _mm_sha1rnds4_epu32(abcd, added, 0); break;
        case 1: abcd = _mm_sha1rnds4_epu32(abcd, added, 1); break;
        case 2: abcd = _mm_sha1rnds4_epu32(abcd, added, 2); break;
        default: abcd = _mm_sha1rnds4_epu32(abcd, added, 3);
        }
    }
    std::ranges::copy(lanes_of(_mm_add_epi32(abcd, first_abcd)), state.begin());
    state[4] = lanes_of(_mm_sha1nexte_epu32(before, first_e))[0];
}

}  // namespace vmkit::jdk::sha
