#include <catch2/catch.hpp>

#include <vmkit/gc/generational.hpp>
#include <vmkit/gc/immix.hpp>
#include <vmkit/gc/remembered_set.hpp>
#include <vmkit/layout/compact.hpp>
#include <vmkit/layout/tiny.hpp>
#include <vmkit/layout/wide.hpp>
#include <vmkit/testing/gc_contract.hpp>

using namespace vmkit;

namespace {

template <class Old, class Barrier, class Layout>
std::string violations() {
    return testing::check_gc<gc::generational<Old, Barrier>, Layout>().text();
}

}  // namespace

TEST_CASE("a generational collector keeps the contract with each pair of old space, barrier and layout") {
    CHECK(violations<gc::mark_compact, gc::card_table, layout::compact>() == "");
    CHECK(violations<gc::mark_compact, gc::card_table, layout::tiny>() == "");
    CHECK(violations<gc::mark_compact, gc::remembered_set, layout::wide>() == "");
    CHECK(violations<gc::immix, gc::card_table, layout::wide>() == "");
    CHECK(violations<gc::immix, gc::remembered_set, layout::compressed>() == "");
    CHECK(violations<gc::immix, gc::remembered_set, layout::compact>() == "");
}
