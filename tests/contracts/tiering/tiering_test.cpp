#include <catch2/catch.hpp>

#include <array>

#include <vmkit/testing/tiering_contract.hpp>
#include <vmkit/tiering/immediate.hpp>
#include <vmkit/tiering/mixed.hpp>
#include <vmkit/tiering/off.hpp>

#include "contracts/nameless.hpp"

using namespace vmkit;

namespace {

struct at_zero : tiering::mixed<> {
    static std::uint32_t calls_before_compiling(unsigned tier) { return tier; }
};

struct impatient : tiering::mixed<> {
    static std::uint32_t exits_before_recompiling(unsigned compilations) { return 1000 - compilations; }
};

struct too_patient : tiering::mixed<> {
    static std::uint32_t calls_before_compiling(unsigned) { return 1U << 26; }
};

struct doubles_for_ever : tiering::mixed<> {
    static std::uint32_t exits_before_recompiling(unsigned compilations) { return 1U << std::min(compilations, 31U); }
};

struct knows_two_tiers : tiering::mixed<> {
    static bool promotes(const tiering::hot_method& hot) { return hot.calls > std::array{100U, 1000U}.at(hot.tier); }
};

struct takes_a_number : tiering::mixed<> {
    static bool promotes(unsigned calls) { return calls > 100; }
};

}  // namespace

TEMPLATE_TEST_CASE("a stock tiering policy keeps the contract", "", tiering::off, tiering::immediate, tiering::mixed<>,
                   tiering::mixed<1>) {
    CHECK(testing::check_tiering<TestType>().text() == "");
}

TEST_CASE("the contract catches unlawful tiering policies") {
    CHECK(testing::check_tiering<at_zero>().text() ==
          "each threshold is at least 1 and less than 2^26, or never_hot\n");
    CHECK(testing::check_tiering<impatient>().text() == "the exits before recompiling never fall\n");
    CHECK(testing::check_tiering<too_patient>().text() == testing::check_tiering<at_zero>().text());
    CHECK(testing::check_tiering<doubles_for_ever>().text() ==
          "the exits before recompiling are at least 1 and less than 2^31\n");
    CHECK(testing::check_tiering<knows_two_tiers>().text() == "`promotes` throws nothing, in any tier\n");
    STATIC_REQUIRE(!tiering::policy<takes_a_number>);
    CHECK(testing::check_tiering<nameless<tiering::off>>().text() == "it has a name\n");
}

TEST_CASE("thresholds that are left out take their defaults") {
    CHECK(tiering::mixed<>::calls_before_compiling(0) == 200);
    CHECK(tiering::mixed<7>::calls_before_compiling(0) == 7);
    CHECK(tiering::mixed<7>::calls_before_compiling(1) == 4000);
    CHECK(tiering::mixed<7, 9>::name() == "tiering::mixed<7, 9>");
}
