#pragma once

#include <random>
#include <vector>

#include <vmkit/layout/concept.hpp>
#include <vmkit/runtime/objects/direct_words.hpp>
#include <vmkit/testing/replay.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

namespace detail {

/// Places the fields of random hierarchies of classes.
inline void check_placement(report& laws, const object_layout& format) {
    const field_placer place = format.place_fields != nullptr ? format.place_fields : layout::pack_fields;
    std::mt19937 random{1};
    for (int hierarchy = 0; hierarchy < 200; ++hierarchy) {
        layout::field_space space{.end = format.header_size};
        for (int depth = 0; depth < 4; ++depth) {
            std::vector<field> fields(1 + random() % 12);
            std::vector<field*> declared;
            for (field& each : fields) {
                each.type = classfile::basic_type_of("ZBCSIFJDL"[random() % 9]);
                declared.push_back(&each);
            }
            const layout::field_group group{"Random", nullptr, declared, format.reference_size, random() % 2 == 0};
            const layout::field_space before = space;
            place(group, space);
            const std::string_view law = classes::broken_placement_law(group, before, space);
            if (!laws.expect(law.empty(), law)) return;
        }
    }
}

}  // namespace detail

/// Puts a layout through the laws of `layout::policy`.
template <layout::policy Layout>
report check_layout() {
    constexpr object_layout format = Layout::format;
    report laws;
    laws.expect(!Layout::name().empty(), "it has a name");

    const auto is_header_word = [&](std::uint32_t offset) {
        return offset != 0 && offset % 4 == 0 && offset + 4 <= format.header_size;
    };
    laws.expect(format.header_size >= 4 && format.header_size % 4 == 0, "the header starts with the status word");
    laws.expect(format.packs_class() || is_header_word(format.class_offset), "the class lies in the header");
    laws.expect(
        format.hash_offset == 0 || (is_header_word(format.hash_offset) && format.hash_offset != format.class_offset),
        "the hash lies in the header, and is not the class");
    constexpr std::uint32_t spare = Layout::spare_word_offset;
    laws.expect(spare == 0 || (is_header_word(spare) && spare != format.hash_offset && spare != format.class_offset),
                "the spare word lies in the header, and is neither the hash nor the class");
    laws.expect(format.length_offset >= format.header_size && format.length_offset % 4 == 0,
                "an array's length is aligned, and follows the header");
    laws.expect(format.elements_offset >= format.length_offset + 4 && format.elements_offset % 8 == 0,
                "an array's elements are aligned, and follow its length");
    laws.expect(Layout::collector_bits <= status::collector_bits, "the collector's bits lie in the status word");
    detail::check_placement(laws, format);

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
