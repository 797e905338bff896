#include <catch2/catch.hpp>

#include <vmkit/heap/memory_budget.hpp>

using namespace vmkit;

TEST_CASE("space is spent freely while it is modest, then reluctantly, then not at all") {
    const heap::memory_budget budget{10 * mebibyte};
    CHECK(budget.balanced_space(4 * mebibyte, 0.10) == Approx(8 * mebibyte));
    CHECK(budget.balanced_space(16 * mebibyte, 0.20) == Approx(32 * mebibyte));
    CHECK(budget.tolerated_share(32 * mebibyte) == Approx(0.10));
    CHECK(budget.balanced_space(16 * mebibyte, 100) == 96 * mebibyte);
    CHECK(heap::memory_budget{gibibyte}.balanced_space(gibibyte, 100) == gibibyte);
}
