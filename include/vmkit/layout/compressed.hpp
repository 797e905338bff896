#pragma once

#include <vmkit/layout/concept.hpp>
#include <vmkit/layout/references.hpp>

namespace vmkit::layout {

/// A 12-byte header (status, class, hash) and 32-bit references. Objects are as large as HotSpot's.
struct compressed : narrow_references {
    using axis = layout::axis;
    static std::string name() { return "layout::compressed"; }

    static constexpr object_layout format{
        .header_size = 12, .hash_offset = 8, .length_offset = 12, .elements_offset = 16, .reference_size = 4};
    static constexpr unsigned collector_bits = status::collector_bits;
    static constexpr std::uint32_t spare_word_offset = 0;
};
static_assert(policy<compressed>);

}  // namespace vmkit::layout
