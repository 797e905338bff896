#include <catch2/catch.hpp>
#include <vmkit/gc/generational/nursery.hpp>
#include <vmkit/heap/context.hpp>

namespace {

using namespace vmkit;

heap::context context_for(const options& settings) { return {settings, {0, address{1} << 47}}; }

}  // namespace

TEST_CASE("a collection takes the threads that it is given, within its limit") {
    CHECK(context_for({.parallel_gc_threads = 3, .active_processor_count = 1}).threads() == 3);
    CHECK(context_for({.parallel_gc_threads = 99}).threads() == heap::context::most_threads);
}

TEST_CASE("a small machine gives the heap a larger share") {
    CHECK(context_for({.max_ram = 128 * mebibyte}).limit() == 64 * mebibyte);
    CHECK(context_for({.max_ram = 400 * mebibyte}).limit() == 126 * mebibyte);
    CHECK(context_for({.max_ram = 1024 * mebibyte}).limit() == 256 * mebibyte);
}

TEST_CASE("the new ratio bounds the young generation") {
    CHECK(gc::nursery::largest_size(context_for({.max_heap = 120 * mebibyte})) == 40 * mebibyte);
    CHECK(gc::nursery::largest_size(context_for({.max_heap = 120 * mebibyte, .new_ratio = 5})) == 20 * mebibyte);
    CHECK(gc::nursery::largest_size(context_for({.max_heap = 120 * mebibyte, .new_ratio = 0})) == 60 * mebibyte);
}
