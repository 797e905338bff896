#include <cstdint>
#include <map>
#include <random>

#include <catch2/catch.hpp>

#include <vmkit/runtime/objects/identity_hash_table.hpp>

using namespace vmkit;

TEST_CASE("a hash follows its object through young and full collections, and ends with it") {
    constexpr address_range young{8 * gibibyte, 16 * gibibyte};
    address young_top = young.begin;
    address old_top = 2 * gibibyte;
    identity_hash_table table;
    std::map<address, std::uint32_t> model;
    std::mt19937 random{1};

    for (int cycle = 1; cycle <= 12; ++cycle) {
        for (int added = 0; added < 1500; ++added) {
            const address made = (random() % 8 == 0 ? old_top : young_top) += object_alignment;
            model[made] = table.find_or_add(pointer_at<object>(made), 1 + random() % 1000);
        }
        const bool is_full = cycle % 5 == 0;
        std::map<address, address> moved;
        std::map<address, std::uint32_t> survivors;
        for (const auto& [at, hash] : model) {
            const bool is_collected = is_full || young.contains(at);
            if (is_collected && random() % 4 == 0) continue;
            const bool stays_young = young.contains(at) && random() % 2 == 0;
            moved[at] = !is_collected ? at : (stays_young ? young_top : old_top) += object_alignment;
            survivors[moved[at]] = hash;
        }
        table.sweep(is_full ? root_scope::unloading : root_scope::young, is_full ? address_range{} : young,
                    [&](object* target) { return pointer_at<object>(moved[address_of(target)]); });

        std::size_t wrong = 0;
        for (const auto& [at, hash] : survivors)
            wrong += table.find_or_add(pointer_at<object>(at), 5000) != hash ? 1 : 0;
        for (const auto& [at, hash] : model)
            wrong += !survivors.contains(at) && table.find(pointer_at<object>(at)) != 0 ? 1 : 0;
        REQUIRE(wrong == 0);
        REQUIRE(table.size() == survivors.size());
        model = survivors;
    }
}

TEST_CASE("a table that has lost most of its objects keeps the hashes of the rest, and grows again") {
    constexpr std::uint32_t count = 100'000;
    const auto numbered = [](std::uint32_t number) {
        return pointer_at<object>(4 * gibibyte + number * object_alignment);
    };
    identity_hash_table table;
    for (const std::uint32_t last_kept : {10U, 3000U, 1U}) {
        std::size_t wrong = 0;
        for (std::uint32_t i = 1; i <= count; ++i) wrong += table.find_or_add(numbered(i), i) != i ? 1 : 0;
        table.sweep(root_scope::unloading, {},
                    [&](object* target) { return target <= numbered(last_kept) ? target : nullptr; });
        for (std::uint32_t i = 1; i <= count; ++i) wrong += table.find(numbered(i)) != (i <= last_kept ? i : 0) ? 1 : 0;
        CHECK(wrong == 0);
    }
}
