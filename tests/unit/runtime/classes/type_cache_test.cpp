#include <catch2/catch.hpp>
#include <cstdint>
#include <vector>
#include <vmkit/runtime/classes/metadata_arena.hpp>
#include <vmkit/runtime/classes/metaspace.hpp>
#include <vmkit/runtime/classes/type_cache.hpp>

using namespace vmkit;

namespace {

struct empty_cache {
    metaspace space;
    metadata_arena arena{space};
    type_cache cache{.entries = &arena.make<std::atomic<type_cache::entry>>()};

    std::size_t slots() const { return cache.mask / sizeof(type_cache::entry) + 1; }
};

}  // namespace

TEST_CASE_METHOD(empty_cache, "a type cache keeps every answer as it grows, and stays half empty") {
    constexpr std::uint32_t count = 3000;
    for (std::uint32_t number = 1; number <= count; ++number) {
        REQUIRE(cache.find(8 * number).key == 0);
        cache.insert(arena, {8 * number, number});
        REQUIRE(2 * number <= slots());
    }
    for (std::uint32_t number = 1; number <= count; ++number) REQUIRE(cache.find(8 * number).answer == number);
}

TEST_CASE_METHOD(empty_cache, "a type cache keeps the first answer for a key") {
    cache.insert(arena, {8, 1});
    cache.insert(arena, {8, 2});
    CHECK(cache.find(8).answer == 1);
}

TEST_CASE_METHOD(empty_cache, "keys that all hash to a type cache's last slot do not run off its end") {
    constexpr std::uint32_t last_of_64_slots = 63 * sizeof(type_cache::entry);
    std::vector<std::uint32_t> keys;
    for (std::uint32_t key = 8; keys.size() < 12; key += 8) {
        if ((type_cache::hash(key) & last_of_64_slots) == last_of_64_slots) keys.push_back(key);
    }
    for (const std::uint32_t key : keys) cache.insert(arena, {key, key + 1});
    for (const std::uint32_t key : keys) CHECK(cache.find(key).answer == key + 1);
    CHECK(slots() > 64);
}

TEST_CASE_METHOD(empty_cache, "erasing from a type cache keeps the other keys, and makes room") {
    for (std::uint32_t key = 1; key <= 200; ++key) cache.insert(arena, {8 * key, key % 2});
    const std::size_t slots_before = slots();
    cache.erase_if([](type_cache::entry cached) { return cached.answer == 0; });
    for (std::uint32_t key = 1; key <= 200; ++key) REQUIRE((cache.find(8 * key).key != 0) == (key % 2 == 1));

    for (std::uint32_t key = 201; key <= 300; ++key) cache.insert(arena, {8 * key, 1});
    CHECK(slots() == slots_before);
}
