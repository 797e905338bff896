#pragma once

#include <cstdint>

#include <vmkit/support/address.hpp>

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

/// For a layout to derive from: a field holds the address over eight. With no base to add, null needs no test.
struct narrow_references {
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

}  // namespace vmkit::layout
