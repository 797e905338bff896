#include <catch2/catch.hpp>

#include <vmkit/layout/compact.hpp>
#include <vmkit/layout/compressed.hpp>
#include <vmkit/layout/wide.hpp>
#include <vmkit/testing/layout_contract.hpp>

using namespace vmkit;

TEMPLATE_TEST_CASE("a stock layout keeps the contract", "", layout::wide, layout::compressed, layout::compact) {
    CHECK(testing::check_layout<TestType>().text() == "");
}

namespace {

struct overreaching : layout::compact {
    static constexpr address_range addressable{2 * gibibyte, 64 * gibibyte};
};

}  // namespace

TEST_CASE("the contract catches a layout that cannot address what it claims") {
    CHECK(testing::check_layout<overreaching>().text() == "decoding undoes encoding\n");
}
