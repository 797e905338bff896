#include <cstdint>
#include <string>

#include <catch2/catch.hpp>

#include <vmkit/layout/compact.hpp>
#include <vmkit/layout/compressed.hpp>
#include <vmkit/layout/tiny.hpp>
#include <vmkit/layout/wide.hpp>
#include <vmkit/layout/with_word.hpp>
#include <vmkit/testing/layout_contract.hpp>

#include "contracts/nameless.hpp"

using namespace vmkit;

TEMPLATE_TEST_CASE("a stock layout keeps the contract", "", layout::wide, layout::compressed, layout::compact,
                   layout::tiny, layout::with_word<layout::tiny>, layout::with_word<layout::compact>,
                   layout::with_word<layout::wide>) {
    CHECK(testing::check_layout<TestType>().text() == "");
}

namespace {

struct based : layout::based_references<40> {
    using axis = layout::axis;
    static std::string name() { return "based"; }
    static constexpr object_layout format = layout::compact::format;
    static constexpr unsigned collector_bits = status::collector_bits;
    static constexpr std::uint32_t spare_word_offset = 0;
};

TEST_CASE("references with a base keep the contract") { CHECK(testing::check_layout<based>().text() == ""); }

struct overreaching : layout::compact {
    static constexpr address_range addressable{2 * gibibyte, 64 * gibibyte};
};

struct among_metadata : layout::compact {
    static constexpr address_range addressable{gibibyte, 4 * gibibyte};
};

template <object_layout Format, std::uint32_t SpareWord = 0, unsigned CollectorBits = 0>
struct formatted : layout::compact {
    static constexpr object_layout format = Format;
    static constexpr std::uint32_t spare_word_offset = SpareWord;
    static constexpr unsigned collector_bits = CollectorBits;
};

struct with_a_base : layout::compact {
    static auto encode(auto target) { return compact::encode(target - gibibyte); }
    static auto decode(auto stored) { return compact::decode(stored) + gibibyte; }
};

struct unscaled_when_compiled : layout::compact {
    using compact::encode;
    static compiler::word_recorder::word encode(compiler::word_recorder::word target) { return target; }
};

void place_unaligned(const layout::field_group& group, layout::field_space& space) {
    for (field* const each : group.fields) each->offset = space.take(group.size_of(*each), 1);
}

void place_in_a_union(const layout::field_group& group, layout::field_space& space) {
    const std::uint32_t shared = space.take(8, 8);
    for (field* const each : group.fields) each->offset = shared;
}

void place_all_but_references(const layout::field_group& group, layout::field_space& space) {
    space.place_primitives(group.fields);
}

void place_and_keep_gaps(const layout::field_group& group, layout::field_space& space) {
    const std::vector<classes::gap> filled = space.gaps;
    layout::pack_fields(group, space);
    if (!filled.empty()) space.gaps = filled;
}

template <field_placer Place>
struct placing : layout::compact {
    static constexpr object_layout format = compact::format.placing_fields_by(Place);
};

template <class Layout>
std::string violations() {
    return testing::check_layout<Layout>().text();
}

}  // namespace

TEST_CASE("the contract catches a layout whose header is wrong") {
    // The header's size, the offsets of the hash, the length and the elements, and a reference's size.
    CHECK(violations<formatted<object_layout{4, 0, 8, 16, 4}>>() == "the class lies in the header\n");
    CHECK(violations<formatted<object_layout{8, 8, 8, 16, 4}>>() ==
          "the hash lies in the header, and is not the class\n");
    CHECK(violations<formatted<object_layout{8, 4, 8, 16, 4}>>() ==
          "the hash lies in the header, and is not the class\n");
    CHECK(violations<formatted<object_layout{0, 0, 4, 8, 4, 0}>>() == "the header starts with the status word\n");
    CHECK(violations<formatted<object_layout{12, 8, 12, 16, 4}, 8>>() ==
          "the spare word lies in the header, and is neither the hash nor the class\n");
    CHECK(violations<formatted<object_layout{12, 8, 8, 16, 4}>>() ==
          "an array's length is aligned, and follows the header\n");
    CHECK(violations<formatted<object_layout{8, 0, 8, 12, 4}>>() ==
          "an array's elements are aligned, and follow its length\n");
    CHECK(violations<formatted<object_layout{8, 0, 8, 16, 4}, 0, 32>>() ==
          "the collector's bits lie in the status word\n");
}

TEST_CASE("the contract catches a layout that misplaces fields") {
    const std::string overlap = "each field has bytes of its own, taken from the space\n";
    CHECK(violations<placing<place_unaligned>>() == "a field's offset is a multiple of its size\n");
    CHECK(violations<placing<place_in_a_union>>() == overlap);
    CHECK(violations<placing<place_all_but_references>>() == overlap);
    CHECK(violations<placing<place_and_keep_gaps>>() == overlap);
}

TEST_CASE("one more word moves an array's length, and its elements only if it must") {
    using roomy = layout::with_word<layout::compact>;
    STATIC_REQUIRE(
        (roomy::spare_word_offset == 8 && roomy::format.length_offset == 12 && roomy::format.elements_offset == 16));
    STATIC_REQUIRE(layout::with_word<layout::compressed>::format.elements_offset == 24);
}

TEST_CASE("the contract catches a layout whose references are wrong") {
    CHECK(violations<nameless<layout::compact>>() == "it has a name\n");
    CHECK(violations<formatted<object_layout{8, 0, 8, 16, 8}>>() ==
          "a reference has the size that the format states, 4 or 8\n");
    CHECK(violations<with_a_base>() == "null is stored as zero\n");
    CHECK(violations<among_metadata>() == "the heap lies above the metadata\n");
    CHECK(violations<overreaching>() == "decoding undoes encoding\n");
    CHECK(violations<unscaled_when_compiled>() == "compiled code encodes and decodes as the interpreter does\n");
}
