#pragma once

#include <random>

#include <vmkit/layout/concept.hpp>
#include <vmkit/runtime/objects/direct_words.hpp>
#include <vmkit/testing/replay.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

/// Puts a layout through the laws of `layout::policy`.
template <layout::policy Layout>
report check_layout() {
    constexpr object_layout format = Layout::format;
    report laws;
    laws.expect(!Layout::name().empty(), "it has a name");

    const auto is_header_word = [&](std::uint32_t offset) {
        return offset >= sizeof(object) && offset % 4 == 0 && offset + 4 <= format.header_size;
    };
    laws.expect(format.header_size >= sizeof(object) && format.header_size % 4 == 0, "the header starts with `object`");
    laws.expect(format.hash_offset == 0 || is_header_word(format.hash_offset), "the hash lies in the header");
    laws.expect(Layout::spare_word_offset == 0 ||
                    (is_header_word(Layout::spare_word_offset) && Layout::spare_word_offset != format.hash_offset),
                "the spare word lies in the header, and is not the hash");
    laws.expect(format.length_offset >= format.header_size && format.length_offset % 4 == 0,
                "an array's length is aligned, and follows the header");
    laws.expect(format.elements_offset >= format.length_offset + 4 && format.elements_offset % 8 == 0,
                "an array's elements are aligned, and follow its length");
    laws.expect(Layout::collector_bits <= status::collector_bits, "the collector's bits lie in the status word");

    using reference = typename Layout::reference;
    laws.expect(sizeof(reference) == format.reference_size && (sizeof(reference) == 4 || sizeof(reference) == 8),
                "a reference has the size that the format states, 4 or 8");
    const auto stored = [](address target) { return address{static_cast<reference>(Layout::encode(target))}; };
    laws.expect(stored(0) == 0 && Layout::decode(address{0}) == 0, "null is stored as zero");

    constexpr address_range heap = Layout::addressable;
    if (!laws.expect(heap.begin >= 2 * gibibyte && heap.begin < heap.end, "the heap lies above the metadata")) {
        return laws;
    }

    const auto record = [](auto convert) {
        compiler::word_recorder m;
        return m.finish(convert(m.parameter(0)));
    };
    const compiler::word_program encode = record([](auto target) { return Layout::encode(target); });
    const compiler::word_program decode = record([](auto bits) { return Layout::decode(bits); });
    mutator self;
    direct_words m{self};
    std::mt19937_64 random{1};
    for (std::size_t distance = object_alignment; distance <= heap.size(); distance *= 2) {
        const address between = heap.begin + align_down(random() % distance, object_alignment);
        for (const address target : {heap.begin + distance - object_alignment, heap.end - distance, between}) {
            laws.expect(Layout::decode(stored(target)) == target, "decoding undoes encoding");
            laws.expect(replay(encode, m, {target}) == Layout::encode(target) &&
                            replay(decode, m, {stored(target)}) == Layout::decode(stored(target)),
                        "compiled code encodes and decodes as the interpreter does");
        }
    }
    return laws;
}

}  // namespace vmkit::testing
