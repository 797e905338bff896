#pragma once

#include <cstdint>
#include <string>

#include <vmkit/layout/concept.hpp>

namespace example {

/// For small heaps: a 32-bit reference is the address itself, so no load or store shifts it. Metadata takes the first
/// 2 GiB, which leaves the heap and its collector the next two. The kit sizes and places the heap to fit.
struct unscaled {
    using axis = vmkit::layout::axis;
    static std::string name() { return "example::unscaled"; }

    /// The status word and the class. With no word of its own, the hash is in the status word.
    static constexpr vmkit::object_layout format{
        .header_size = 8, .hash_offset = 0, .length_offset = 8, .elements_offset = 16, .reference_size = 4};
    static constexpr unsigned collector_bits = vmkit::status::collector_bits;
    static constexpr std::uint32_t spare_word_offset = 0;

    using reference = std::uint32_t;
    static constexpr vmkit::address_range addressable{2 * vmkit::gibibyte, 4 * vmkit::gibibyte};

    /// A `Word` is an address in the interpreter and the collectors, and a value being recorded in the compilers.
    template <class Word>
    static Word encode(Word target) {
        return target;
    }
    template <class Word>
    static Word decode(Word stored) {
        return stored;
    }
};

}  // namespace example
