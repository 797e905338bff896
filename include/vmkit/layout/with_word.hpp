#pragma once

#include <vmkit/layout/concept.hpp>

namespace vmkit::layout {

/// `Base`, with one more 32-bit word at the end of its header. The word is zero in a new object and in a clone, it
/// moves with the object, and the kit never reads it. It is the layout's spare word.
template <policy Base>
struct with_word : Base {
    static std::string name() { return "layout::with_word<" + Base::name() + ">"; }

    static constexpr std::uint32_t spare_word_offset = Base::format.header_size;
    static constexpr object_layout format = [] {
        object_layout grown = Base::format;
        grown.header_size += 4;
        grown.length_offset = grown.header_size;
        grown.elements_offset = static_cast<std::uint32_t>(align_up(grown.length_offset + 4, object_alignment));
        return grown;
    }();
};

}  // namespace vmkit::layout
