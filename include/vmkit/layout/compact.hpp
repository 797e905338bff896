#pragma once

#include <vmkit/layout/concept.hpp>
#include <vmkit/layout/references.hpp>

namespace vmkit::layout {

/// An 8-byte header and 32-bit references. The class shares the status word, which leaves a word for the hash.
struct compact : narrow_references {
    using axis = layout::axis;
    static std::string name() { return "layout::compact"; }

    static constexpr object_layout format{.header_size = 8,
                                          .hash_offset = 4,
                                          .length_offset = 8,
                                          .elements_offset = 16,
                                          .reference_size = 4,
                                          .class_offset = 0};
    static constexpr unsigned collector_bits = status::collector_bits;
    static constexpr std::uint32_t spare_word_offset = 0;
};
static_assert(policy<compact>);

}  // namespace vmkit::layout
