#pragma once

#include <vmkit/layout/concept.hpp>
#include <vmkit/layout/references.hpp>

namespace vmkit::layout {

/// A 16-byte header (status, class, hash, spare word) and 64-bit references: for heaps of any size.
struct wide : full_references {
    using axis = layout::axis;
    static std::string name() { return "layout::wide"; }

    static constexpr object_layout format{
        .header_size = 16, .hash_offset = 8, .length_offset = 16, .elements_offset = 24, .reference_size = 8};
    static constexpr unsigned collector_bits = status::collector_bits;
    static constexpr std::uint32_t spare_word_offset = 12;
};
static_assert(policy<wide>);

}  // namespace vmkit::layout
