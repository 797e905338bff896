#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <wmmintrin.h>

#include <vmkit/jdk/intrinsics/leaf_calls/scanning.hpp>

namespace vmkit::jdk {

/// A 32-bit cyclic redundancy check. Bits are reflected: the highest stands for x^0.
template <std::uint32_t Polynomial>
class crc {
public:
    using bytes = std::span<const std::uint8_t>;

    /// Eight bytes an iteration, each through a table of its own.
    static std::uint32_t by_tables(std::uint32_t remainder, bytes rest) {
        for (; rest.size() >= 8; rest = rest.subspan(8)) {
            const std::uint64_t word = scanning::load<std::uint64_t>(rest.data()) ^ remainder;
            remainder = 0;
            for (unsigned at = 0; at < 8; ++at) remainder ^= tables[7 - at][word >> 8 * at & 0xFF];
        }
        for (const std::uint8_t each : rest) remainder = remainder >> 8 ^ tables[0][(remainder ^ each) & 0xFF];
        return remainder;
    }

    /// Carry-less multiplication moves a block further along the message without changing the remainder. Four run side
    /// by side, until one block stands for all that was read.
    [[gnu::target("pclmul")]] static std::uint32_t by_folding(std::uint32_t remainder, bytes rest) {
        using scanning::block_size, scanning::load_block;
        constexpr std::size_t lanes = 4;
        if (rest.size() < lanes * block_size) return by_tables(remainder, rest);

        __m128i blocks[lanes];
        for (std::size_t lane = 0; lane < lanes; ++lane) blocks[lane] = load_block(&rest[lane * block_size]);
        blocks[0] = _mm_xor_si128(blocks[0], _mm_cvtsi32_si128(static_cast<int>(remainder)));
        for (rest = rest.subspan(sizeof blocks); rest.size() >= sizeof blocks; rest = rest.subspan(sizeof blocks)) {
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                blocks[lane] = fold<sizeof blocks>(blocks[lane], load_block(&rest[lane * block_size]));
            }
        }
        for (std::size_t lane = 1; lane < lanes; ++lane) blocks[0] = fold<block_size>(blocks[0], blocks[lane]);
        return by_tables(by_tables(0, {reinterpret_cast<const std::uint8_t*>(blocks), block_size}), rest);
    }

private:
    static constexpr std::uint32_t times_power_of_x(std::uint32_t number, std::size_t exponent) {
        for (; exponent != 0; --exponent) number = number >> 1 ^ (number & 1 ? Polynomial : 0);
        return number;
    }

    /// Adds `block` to the one that lies `Distance` bytes later.
    template <std::size_t Distance>
    [[gnu::target("pclmul")]] static __m128i fold(__m128i block, __m128i later) {
        constexpr std::int64_t for_low = std::int64_t{times_power_of_x(1U << 31, 8 * Distance + 32)} << 1;
        constexpr std::int64_t for_high = std::int64_t{times_power_of_x(1U << 31, 8 * Distance - 32)} << 1;
        const __m128i factors = _mm_set_epi64x(for_high, for_low);
        const __m128i low = _mm_clmulepi64_si128(block, factors, 0x00);
        return _mm_xor_si128(_mm_xor_si128(low, later), _mm_clmulepi64_si128(block, factors, 0x11));
    }

    using table = std::array<std::uint32_t, 256>;

    /// `tables[n][b]` is the remainder of the byte b followed by n zeros.
    static constexpr std::array<table, 8> tables = [] {
        std::array<table, 8> made{};
        for (std::uint32_t first = 0; first < 256; ++first) {
            std::uint32_t remainder = first;
            for (table& each : made) each[first] = remainder = times_power_of_x(remainder, 8);
        }
        return made;
    }();
};

using zip_crc = crc<0xEDB88320>;
using castagnoli_crc = crc<0x82F63B78>;

}  // namespace vmkit::jdk
