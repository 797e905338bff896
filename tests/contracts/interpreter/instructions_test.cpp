#include <catch2/catch.hpp>

#include <vmkit/instructions/fused.hpp>
#include <vmkit/instructions/plain.hpp>
#include <vmkit/testing/instructions_contract.hpp>

#include "../../../examples/policies/instructions.hpp"
#include "contracts/nameless.hpp"

using namespace vmkit;

namespace {

using move_int = code::op::move<code::int32>;

template <class Op>
struct with_move : instructions::plain {
    using set = instructions::replacing<move_int, Op>;
};

struct lawful : move_int {};

struct longer : move_int {
    std::uint16_t counters[4];
};

struct backwards : move_int {
    void operands(auto visit) const { visit(code::out<code::int32>{source.slot}, code::in<code::int32>{result.slot}); }
};

struct impure : move_int {
    static constexpr bool pure = false;
};

/// Wrong for a negative dividend, and for most divisors.
struct always_masks : example::stock_remainder {
    code::flow execute(code::machine auto& m) const { return m.write(result, m.read(left) & (right - 1)); }
};

using negate_float = code::op::unary<float, code::arithmetic::negate>;

/// Wrong only for zero.
struct subtracts_from_zero : negate_float {
    code::flow execute(code::machine auto& m) const { return m.write(result, 0.0F - m.read(source)); }
};

struct miscomputing : instructions::plain {
    using set = instructions::replacing<negate_float, subtracts_from_zero,
                                        instructions::replacing<example::stock_remainder, always_masks>>;
};

using instructions::sequence;
using two_moves = sequence<move_int, move_int>;

struct unfusable : instructions::plain {
    using sequences = type_list<two_moves, move_int, sequence<move_int>, sequence<lawful, move_int>,
                                sequence<code::op::return_void, move_int>,
                                sequence<move_int, code::op::call<code::call_kind::direct>, move_int>>;
};

template <std::size_t>
using two_more_moves = two_moves;

template <std::size_t... Indices>
type_list<two_more_moves<Indices>...> repeated(std::index_sequence<Indices...>);

struct overfused : instructions::plain {
    using sequences = decltype(repeated(std::make_index_sequence<code::most_sequences + 1>{}));
};

}  // namespace

TEMPLATE_TEST_CASE("a lawful instruction set keeps the contract", "", instructions::plain, instructions::fused<>,
                   with_move<lawful>, example::quick_buckets) {
    CHECK(testing::check_instructions<TestType>().text() == "");
}

TEST_CASE("the contract catches an instruction that the translator would not recognise") {
    CHECK(testing::check_instructions<with_move<longer>>().text() == "opcode 0 has the size of move\n");
    CHECK(testing::check_instructions<with_move<backwards>>().text() == "opcode 0 has the operands of move\n");
    CHECK(testing::check_instructions<with_move<impure>>().text() == "opcode 0 has the effects of move\n");
}

TEST_CASE("the contract catches an instruction that computes something else") {
    CHECK_THAT(testing::check_instructions<miscomputing>().text(),
               Catch::Contains(formatted("has the meaning of {}", negate_float::name)) &&
                   Catch::Contains(formatted("has the meaning of {}", example::stock_remainder::name)));
}

TEST_CASE("the contract catches an instruction set with no name, or too many sequences") {
    CHECK(testing::check_instructions<nameless<instructions::plain>>().text() == "it has a name\n");
    CHECK(testing::check_instructions<overfused>().text() == "it has at most 256 sequences\n");
}

TEST_CASE("the contract names each sequence that cannot be fused") {
    CHECK(testing::check_instructions<unfusable>().text() ==
          "sequence 1 is an instructions::sequence\n"
          "sequence 2 has from 2 to 8 parts\n"
          "sequence 3 names only stock instructions\n"
          "sequence 4 goes straight on from each part but the last\n"
          "sequence 5 goes straight on from each part but the last\n");
}

TEST_CASE("fused has the sequences that are named, or else the common ones") {
    using instructions::fused;
    using instructions::sequences_of;
    STATIC_REQUIRE(sequences_of<instructions::plain>::size == 0);
    STATIC_REQUIRE(std::is_same_v<sequences_of<fused<two_moves>>, type_list<two_moves>>);
    STATIC_REQUIRE(std::is_same_v<sequences_of<fused<>>, instructions::common_sequences>);
    STATIC_REQUIRE(sequences_of<fused<>::also<two_moves>>::size == instructions::common_sequences::size + 1);
}
