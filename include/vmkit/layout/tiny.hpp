#pragma once

#include <vmkit/layout/concept.hpp>
#include <vmkit/layout/references.hpp>

namespace vmkit::layout {

/// A 4-byte header and 32-bit references. The class shares the status word, so reading it takes a mask, and identity
/// hashes are kept in a table beside the heap.
struct tiny : narrow_references {
    using axis = layout::axis;
    static std::string name() { return "layout::tiny"; }

    static constexpr object_layout format{.header_size = 4,
                                          .hash_offset = 0,
                                          .length_offset = 4,
                                          .elements_offset = 8,
                                          .reference_size = 4,
                                          .class_offset = 0};
    static constexpr unsigned collector_bits = status::collector_bits;
    static constexpr std::uint32_t spare_word_offset = 0;
};
static_assert(policy<tiny>);

}  // namespace vmkit::layout
