#include <catch2/catch.hpp>

#include <vmkit/heap/large_objects.hpp>

using namespace vmkit;

TEST_CASE("large objects") {
    const mapping memory{mebibyte};
    const address_range range = memory.range();
    heap::large_objects space{range};
    const auto allocate = [&](std::size_t size) { return pointer_at<object>(space.allocate(size, 0).memory.begin); };
    object* const high = allocate(mebibyte / 4);
    object* const middle = allocate(mebibyte / 4);
    object* const low = allocate(mebibyte / 4);

    SECTION("are taken from the high end, and not below the floor") {
        CHECK(address_of(high) == range.end - mebibyte / 4);
        CHECK(space.extent().begin == address_of(low));
        CHECK(!space.allocate(mebibyte / 4, range.begin + page_size));
        CHECK(space.allocate(mebibyte / 4, range.begin));
    }
    SECTION("stay marked from sweep to sweep, until the marks are cleared") {
        space.mark(middle);
        space.sweep(0);
        space.sweep(0);
        CHECK(space.used() == mebibyte / 4);
        CHECK(space.object_at(address_of(middle) + 100) == middle);
        CHECK(space.object_at(address_of(high)) == nullptr);
        space.clear_marks();
        space.sweep(0);
        CHECK(space.extent().size() == 0);
    }
    SECTION("leave memory that is reused, and then needs zeroing") {
        space.sweep(mebibyte / 4);
        const heap::grant reused = space.allocate(mebibyte / 4, 0);
        CHECK(reused.memory.begin == address_of(high));
        CHECK(!reused.is_zeroed);
    }
    SECTION("leave ranges that merge, whether their memory was kept or not") {
        high->at<int>(64) = 1;
        space.sweep(mebibyte / 4);
        const heap::grant all = space.allocate(mebibyte, 0);
        CHECK(all.memory.size() == mebibyte);
        CHECK(all.is_zeroed);
        CHECK(high->at<int>(64) == 0);
    }
}
