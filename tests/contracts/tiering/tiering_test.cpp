#include <catch2/catch.hpp>

#include <vmkit/testing/tiering_contract.hpp>
#include <vmkit/tiering/immediate.hpp>
#include <vmkit/tiering/mixed.hpp>
#include <vmkit/tiering/off.hpp>

using namespace vmkit;

namespace {

struct at_zero : tiering::mixed<> {
    static std::uint32_t calls_before_compiling(unsigned tier) { return tier; }
};

struct impatient : tiering::mixed<> {
    static std::uint32_t exits_before_recompiling(unsigned compilations) { return 1000 - compilations; }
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
}

TEST_CASE("thresholds that are left out take their defaults") {
    CHECK(tiering::mixed<>::calls_before_compiling(0) == 200);
    CHECK(tiering::mixed<7>::calls_before_compiling(0) == 7);
    CHECK(tiering::mixed<7>::calls_before_compiling(1) == 4000);
    CHECK(tiering::mixed<7, 9>::name() == "tiering::mixed<7, 9>");
}
