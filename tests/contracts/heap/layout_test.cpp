#include <cstdint>
#include <string>

#include <catch2/catch.hpp>

#include <vmkit/layout/compact.hpp>
#include <vmkit/layout/compressed.hpp>
#include <vmkit/layout/wide.hpp>
#include <vmkit/testing/layout_contract.hpp>

#include "contracts/nameless.hpp"

using namespace vmkit;

TEMPLATE_TEST_CASE("a stock layout keeps the contract", "", layout::wide, layout::compressed, layout::compact) {
    CHECK(testing::check_layout<TestType>().text() == "");
}

namespace {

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

template <class Layout>
std::string violations() {
    return testing::check_layout<Layout>().text();
}

}  // namespace

TEST_CASE("the contract catches a layout whose header is wrong") {
    // The header's size, the offsets of the hash, the length and the elements, and a reference's size.
    CHECK(violations<formatted<object_layout{4, 0, 8, 16, 4}>>() == "the header starts with `object`\n");
    CHECK(violations<formatted<object_layout{8, 8, 8, 16, 4}>>() == "the hash lies in the header\n");
    CHECK(violations<formatted<object_layout{12, 8, 12, 16, 4}, 8>>() ==
          "the spare word lies in the header, and is not the hash\n");
    CHECK(violations<formatted<object_layout{12, 8, 8, 16, 4}>>() ==
          "an array's length is aligned, and follows the header\n");
    CHECK(violations<formatted<object_layout{8, 0, 8, 12, 4}>>() ==
          "an array's elements are aligned, and follow its length\n");
    CHECK(violations<formatted<object_layout{8, 0, 8, 16, 4}, 0, 32>>() ==
          "the collector's bits lie in the status word\n");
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
