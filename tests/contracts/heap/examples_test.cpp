#include <catch2/catch.hpp>

#include <vmkit/gc/generational.hpp>
#include <vmkit/layout/compact.hpp>
#include <vmkit/layout/wide.hpp>
#include <vmkit/testing/gc_contract.hpp>

#include "../../../examples/collectors/mark_sweep.hpp"
#include "../../../examples/collectors/plain_cards.hpp"

using namespace vmkit;

TEST_CASE("the example collector keeps the contract") {
    CHECK(testing::check_gc<example::mark_sweep, layout::compact>().text() == "");
    CHECK(testing::check_gc<example::mark_sweep, layout::wide>().text() == "");
}

TEST_CASE("the example barrier keeps the contract") {
    CHECK(testing::check_gc<gc::generational<gc::mark_compact, example::plain_cards>>().text() == "");
}
