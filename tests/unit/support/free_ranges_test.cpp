#include <algorithm>
#include <random>
#include <vector>

#include <catch2/catch.hpp>

#include <vmkit/support/formatted.hpp>
#include <vmkit/support/free_ranges.hpp>

using namespace vmkit;

namespace {

std::string spelled(std::optional<address_range> range) {
    return range ? formatted("{}..{}", range->begin, range->end) : "none";
}

struct three_gaps : free_ranges {
    three_gaps() {
        give({100, 150});
        give({200, 220});
        give({300, 330});
    }
};

}  // namespace

TEST_CASE("take hands out the start of the smallest range that fits") {
    three_gaps gaps;
    CHECK(spelled(gaps.take(51)) == "none");
    CHECK(spelled(gaps.take(21)) == "300..321");
    CHECK(spelled(gaps.take(9)) == "321..330");
    CHECK(spelled(gaps.take_largest()) == "100..150");
    CHECK(spelled(gaps.take_largest()) == "200..220");
    CHECK(spelled(gaps.take_largest()) == "none");
}

TEST_CASE("take_high hands out the end of a range, and nothing below the floor") {
    three_gaps gaps;
    CHECK(spelled(gaps.take_high(10, 321)) == "none");
    CHECK(spelled(gaps.take_high(10, 320)) == "320..330");
    CHECK(spelled(gaps.take_high(15, 0)) == "205..220");
    CHECK(spelled(gaps.take(5)) == "200..205");
}

TEST_CASE("a range that comes back joins its neighbours") {
    three_gaps gaps;
    CHECK(spelled(gaps.give({151, 160})) == "151..160");
    CHECK(spelled(gaps.give({190, 200})) == "190..220");
    CHECK(spelled(gaps.give({330, 340})) == "300..340");
    CHECK(spelled(gaps.give({220, 300})) == "190..340");
}

TEST_CASE("no address is handed out twice, and none is lost") {
    constexpr address_range whole{1000, 3000};
    free_ranges gaps;
    gaps.give(whole);
    std::vector<address_range> taken;
    std::mt19937 random{1};
    int overlaps = 0;
    for (int step = 0; step < 5000; ++step) {
        const std::size_t size = 1 + random() % 60;
        if (!taken.empty() && random() % 5 < 2) {
            std::swap(taken[random() % taken.size()], taken.back());
            gaps.give(taken.back());
            taken.pop_back();
        } else if (const auto range = step % 2 == 0 ? gaps.take(size) : gaps.take_high(size, 2000)) {
            for (const address_range other : taken) overlaps += other.begin < range->end && range->begin < other.end;
            taken.push_back(*range);
        }
    }
    CHECK(overlaps == 0);
    for (const address_range range : taken) gaps.give(range);
    CHECK(spelled(gaps.take_largest()) == spelled(whole));
}
