#include <catch2/catch.hpp>

#include <vmkit/instructions/plain.hpp>
#include <vmkit/testing/instructions_contract.hpp>

using namespace vmkit;

namespace {

using move_int = code::op::move<code::int32>;

template <class Op, class First, class... Rest>
type_list<Op, Rest...> replace_first(type_list<First, Rest...>);

template <class Op>
struct with_move : instructions::plain {
    using set = decltype(replace_first<Op>(code::instruction_set{}));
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

}  // namespace

TEMPLATE_TEST_CASE("a lawful instruction set keeps the contract", "", instructions::plain, with_move<lawful>) {
    CHECK(testing::check_instructions<TestType>().text() == "");
}

TEST_CASE("the contract catches an instruction that the translator would not recognise") {
    CHECK(testing::check_instructions<with_move<longer>>().text() == "opcode 0 has the size of move\n");
    CHECK(testing::check_instructions<with_move<backwards>>().text() == "opcode 0 has the operands of move\n");
    CHECK(testing::check_instructions<with_move<impure>>().text() == "opcode 0 has the effects of move\n");
}
