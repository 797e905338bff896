#include <catch2/catch.hpp>

#include <cstring>

#include <vmkit/compiler/broker/compile_arena.hpp>

using namespace vmkit;

TEST_CASE("a compile arena is counted and capped, and gives its pages back") {
    gauge total;
    {
        compiler::compile_arena arena{4 * mebibyte, total};
        auto* const block = static_cast<char*>(arena.allocate(3 * mebibyte));
        std::memset(block, 1, 3 * mebibyte);
        CHECK(total.now() == 3 * mebibyte);
        CHECK_THROWS_AS(arena.allocate(mebibyte + 1), compiler::abandoned);

        arena.reset();
        CHECK(total.now() < mebibyte);
        CHECK(arena.allocate(4 * mebibyte) == block);
        CHECK(block[2 * mebibyte] == 0);
    }
    CHECK(total.read().now == 0);
    CHECK(total.read().peak == 4 * mebibyte);
}
