#pragma once

#include <cstdint>
#include <type_traits>

#include <vmkit/support/address.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::layout {

/// For a layout to derive from: a field holds the address itself.
struct full_references {
    using reference = std::uint64_t;
    static constexpr address_range addressable{2 * gibibyte, address{1} << 47};

    template <class Word>
    [[gnu::always_inline]] static Word encode(Word target) {
        return target;
    }
    template <class Word>
    [[gnu::always_inline]] static Word decode(Word stored) {
        return stored;
    }
};

/// A field holds the address over eight. With no base to add, null needs no test.
struct unbased_references {
    using reference = std::uint32_t;
    /// Metadata lies below.
    static constexpr address_range addressable{2 * gibibyte, 32 * gibibyte};

    template <class Word>
    [[gnu::always_inline]] static Word encode(Word target) {
        return target >> 3U;
    }
    template <class Word>
    [[gnu::always_inline]] static Word decode(Word stored) {
        return stored << 3U;
    }
};

/// A field holds the distance from `1 << BaseBit`, over eight.
template <unsigned BaseBit>
struct based_references {
    using reference = std::uint32_t;
    static constexpr address base = address{1} << BaseBit;
    static constexpr address_range addressable{base + 2 * gibibyte, base + 32 * gibibyte};

    template <class Word>
    [[gnu::always_inline]] static Word encode(Word target) {
        return (target >> 3U) & UINT32_MAX;
    }
    template <class Word>
    [[gnu::always_inline]] static Word decode(Word stored) {
        const Word is_not_null = (stored + UINT32_MAX) >> 32U;
        return (is_not_null << BaseBit) | (stored << 3U);
    }
};

/// For a layout to derive from: 32-bit references. AddressSanitizer's shadow covers all that has no base.
using narrow_references = std::conditional_t<has_address_sanitizer, based_references<45>, unbased_references>;

}  // namespace vmkit::layout
