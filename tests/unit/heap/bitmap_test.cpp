#include <catch2/catch.hpp>

#include <random>
#include <set>

#include <vmkit/heap/bitmap.hpp>

using namespace vmkit;

TEST_CASE("a bitmap agrees with a set of addresses") {
    constexpr address_range covered{4 * gibibyte, 4 * gibibyte + 8 * kibibyte};
    std::mt19937 random{1};
    const auto any_address = [&] { return covered.begin + random() % (covered.size() / 8) * 8; };

    for (int round = 0; round < 200; ++round) {
        heap::bitmap bits{covered};
        std::set<address> model;
        for (int count = 0; count < 3; ++count) {
            const address begin = any_address();
            const address end = std::min(begin + 8 + random() % 150 * 8, covered.end);
            bits.set(address_range{begin, end});
            for (address at = begin; at < end; at += 8) model.insert(at);
        }

        const address first = any_address();
        const address second = any_address();
        const address_range range{std::min(first, second), std::max(first, second)};
        const std::vector<address> expected{model.lower_bound(range.begin), model.lower_bound(range.end)};
        std::vector<address> visited;
        bits.for_each_set(range, [&](address at) { visited.push_back(at); });
        REQUIRE(visited == expected);
        REQUIRE(bits.next_set(range) == (expected.empty() ? range.end : expected.front()));

        address clear = range.begin;
        while (clear < range.end && model.contains(clear)) clear += 8;
        REQUIRE(bits.next_clear(range) == clear);

        const address last = model.contains(range.end) ? range.end : expected.empty() ? 0 : expected.back();
        REQUIRE(bits.previous_set(range.begin, range.end) == last);

        const auto before = std::distance(model.lower_bound(align_down(first, 512)), model.lower_bound(first));
        REQUIRE(bits.bytes_before(first) == static_cast<std::size_t>(before) * 8);
    }
}
