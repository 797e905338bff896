#include <sys/mman.h>

#include <catch2/catch.hpp>

#include <vmkit/support/mapping.hpp>

using namespace vmkit;

TEST_CASE("released pages read as zero, even if they were locked, and their neighbours keep their contents") {
    const mapping memory{3 * page_size};
    char* const bytes = pointer_at<char>(memory.range().begin);
    if (GENERATE(false, true)) REQUIRE(::mlock(bytes, 3 * page_size) == 0);
    bytes[page_size - 1] = bytes[page_size] = bytes[2 * page_size] = 7;

    release_pages({memory.range().begin + 1, memory.range().end - 1});
    CHECK(bytes[page_size - 1] == 7);
    CHECK(bytes[page_size] == 0);
    CHECK(bytes[2 * page_size] == 7);
}

TEST_CASE("low memory is found below the second gibibyte too") {
    const mapping first = mapping::low(700 * mebibyte);
    const mapping second = mapping::low(500 * mebibyte);
    CHECK(first.range().end <= 2 * gibibyte);
    CHECK(second.range().end <= 2 * gibibyte);
    CHECK_THROWS_AS(mapping::low(1000 * mebibyte), std::bad_alloc);
}
