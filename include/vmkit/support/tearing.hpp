#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <vmkit/support/address.hpp>

/// Copies and fills of memory that other threads may be using. Such a thread never sees a part of an aligned element
/// of up to eight bytes, which memmove and memset do not promise: they may move single bytes.
namespace vmkit {

namespace tearing {

using half_block [[gnu::vector_size(16)]] = std::uint64_t;
using block [[gnu::vector_size(32)]] = std::uint64_t;

template <class Unit>
struct [[gnu::packed, gnu::may_alias]] unaligned {
    Unit bits;
};

/// Volatile, so that no compiler turns a loop back into a call of the C library.
template <class Unit>
volatile unaligned<Unit>& at(address where) {
    return *reinterpret_cast<volatile unaligned<Unit>*>(where);
}

/// Copies the first and the last unit, which may overlap, and has `copy_middle` do the rest after they are read.
template <class Unit>
[[gnu::always_inline]] inline void copy_ends(address from, address to, std::size_t size, auto... copy_middle) {
    const Unit first = at<Unit>(from).bits;
    const Unit last = at<Unit>(from + size - sizeof(Unit)).bits;
    (copy_middle(), ...);
    at<Unit>(to).bits = first;
    at<Unit>(to + size - sizeof(Unit)).bits = last;
}

/// The blocks between the first and the last, each to an aligned address.
inline void copy_middle(address from, address to, std::size_t size) {
    constexpr std::size_t step = sizeof(block);
    if (to - from >= size) {
        for (std::size_t done = step - to % step; done < size - step; done += step) {
            at<block>(to + done).bits = at<block>(from + done).bits;
        }
    } else {
        for (std::size_t left = size - (to + size) % step; left > step; left -= step) {
            at<block>(to + left - step).bits = at<block>(from + left - step).bits;
        }
    }
}

}  // namespace tearing

/// The two ranges may overlap.
inline void copy_without_tearing(address from, address to, std::size_t size) {
    using namespace tearing;
    if (size >= 32) return copy_ends<block>(from, to, size, [=] { copy_middle(from, to, size); });
    if (size >= 16) return copy_ends<half_block>(from, to, size);
    if (size >= 8) return copy_ends<std::uint64_t>(from, to, size);
    if (size >= 4) return copy_ends<std::uint32_t>(from, to, size);
    if (size >= 2) return copy_ends<std::uint16_t>(from, to, size);
    if (size == 1) copy_ends<std::uint8_t>(from, to, size);
}

inline void fill_without_tearing(address to, std::size_t size, std::uint8_t filler) {
    std::array<std::uint8_t, sizeof(tearing::block)> pattern;
    pattern.fill(filler);
    for (std::size_t done = 0; done < size; done += pattern.size()) {
        copy_without_tearing(address_of(pattern.data()), to + done, std::min(pattern.size(), size - done));
    }
}

}  // namespace vmkit
