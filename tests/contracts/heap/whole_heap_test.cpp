#include <catch2/catch.hpp>

#include <vmkit/gc/immix.hpp>
#include <vmkit/gc/mark_compact.hpp>
#include <vmkit/gc/none.hpp>
#include <vmkit/gc/semispace.hpp>
#include <vmkit/layout/compact.hpp>
#include <vmkit/layout/tiny.hpp>
#include <vmkit/layout/wide.hpp>
#include <vmkit/testing/gc_contract.hpp>

using namespace vmkit;

TEMPLATE_TEST_CASE("a whole-heap collector keeps the contract with each layout", "", gc::none, gc::semispace,
                   gc::mark_compact, gc::immix) {
    CHECK(testing::check_gc<TestType, layout::wide>().text() == "");
    CHECK(testing::check_gc<TestType, layout::tiny>().text() == "");
    CHECK(testing::check_gc<TestType, layout::compact>().text() == "");
}
