#pragma once

#include <string_view>

namespace vmkit::heap {

/// What a collector keeps in the header of an object that is not forwarded.
struct header_needs {
    /// How many bits of `status::collector_mask`, from the lowest.
    unsigned collector_bits = 0;
    /// The 32 bits at the layout's `spare_word_offset`.
    bool spare_word = false;
};

/// Why the two cannot be composed, or nothing if they can.
template <class Layout, class Gc>
constexpr std::string_view incompatibility() {
    if (Gc::needs.collector_bits > Layout::collector_bits) {
        return "the collector needs more bits of the status word than the layout leaves it";
    }
    if (Gc::needs.spare_word && Layout::spare_word_offset == 0) {
        return "the collector needs a spare header word, and the layout has none";
    }
    return {};
}

}  // namespace vmkit::heap
