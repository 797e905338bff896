#include <catch2/catch.hpp>

#include <vmkit/testing.hpp>

using namespace vmkit;

namespace {

struct my_linking : linking::lazy {
    static std::string name() { return "my_linking"; }
};

struct never_waits_for_a_call : tiering::mixed<> {
    static std::uint32_t calls_before_compiling(unsigned /*tier*/) { return 0; }
};

using spelled_out = vm<dispatch::switch_loop, instructions::plain, layout::wide, gc::semispace, loading::standard,
                       my_linking, jit::none, tiering::mixed<>>;

template <class Machine, class Policy>
constexpr bool has = std::is_same_v<Machine, typename Machine::template with<Policy>>;

}  // namespace

TEST_CASE("the same policies in any order are the same machine") {
    STATIC_REQUIRE(
        std::is_same_v<spelled_out, vm<tiering::mixed<>, jit::none, my_linking, loading::standard, gc::semispace,
                                       layout::wide, instructions::plain, dispatch::switch_loop>>);
    STATIC_REQUIRE(std::is_same_v<vm<gc::immix, layout::wide>, vm<layout::wide, gc::immix>>);
    STATIC_REQUIRE(!std::is_same_v<vm<gc::immix, layout::wide>, vm<gc::immix, layout::compact>>);
}

TEST_CASE("an axis that is left out takes its default") {
    STATIC_REQUIRE(std::is_same_v<vm<>, vm<layout::compact, gc::generational<>, linking::lazy>>);
    STATIC_REQUIRE(has<vm<>, instructions::fused<>>);
    STATIC_REQUIRE(has<vm<gc::none>, layout::compact>);
    STATIC_REQUIRE(!has<vm<gc::none>, gc::generational<>>);

    using fastest = std::conditional_t<dispatch::tail_call::is_available, dispatch::tail_call, dispatch::threaded>;
    STATIC_REQUIRE(has<vm<>, fastest>);
}

TEST_CASE("with replaces the policies on its axes and keeps the rest") {
    using mine = vm<layout::wide, gc::semispace>;
    STATIC_REQUIRE(std::is_same_v<mine::with<>, mine>);
    STATIC_REQUIRE(std::is_same_v<mine::with<gc::immix>, vm<layout::wide, gc::immix>>);
    STATIC_REQUIRE(std::is_same_v<mine::with<jit::none, gc::none>, vm<layout::wide, gc::none, jit::none>>);
    STATIC_REQUIRE(std::is_same_v<mine::with<gc::immix>::with<gc::semispace>, mine>);
}

TEST_CASE("a bundle stands for its policies") {
    using small = bundle<layout::wide, bundle<gc::semispace, default_policies>>;
    STATIC_REQUIRE(std::is_same_v<vm<small, jit::none>, vm<layout::wide, gc::semispace, jit::none>>);
    STATIC_REQUIRE(std::is_same_v<vm<gc::immix>::with<small>, vm<small>>);
    STATIC_REQUIRE(std::is_same_v<vm<default_policies>, vm<>>);
}

TEST_CASE("check puts each policy of a bundle through the contract of its axis") {
    CHECK(testing::check<inlining::off, tiering::off>().text() == "");
    CHECK(testing::check<bundle<inlining::off, never_waits_for_a_call>>().text() ==
          "each threshold is at least 1 and less than 2^26, or never_hot\n");
}

TEST_CASE("describe spells the composition in the order of the axes") {
    CHECK(spelled_out::describe() ==
          formatted("vmkit::vm<dispatch::switch_loop, instructions::plain, layout::wide, gc::semispace, "
                    "locking::thin, loading::standard, my_linking, jit::none, inlining::by_profile<1500>, {}>",
                    tiering::mixed<>::name()));
}
