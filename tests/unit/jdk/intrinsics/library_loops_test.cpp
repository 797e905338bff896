#include <catch2/catch.hpp>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>
#include <vector>

#include <vmkit/jdk/intrinsics/bodies/raw_memory.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/crc.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/magnitudes.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/scanning.hpp>

using namespace vmkit;
using namespace vmkit::jdk;
using scanning::first_difference;
using digits = std::vector<magnitudes::digit>;

TEST_CASE("the square of the greatest three-digit magnitude carries all the way") {
    const digits greatest(3, 0xFFFFFFFF);
    digits product(6, 7);
    magnitudes::multiply(greatest, greatest, product);
    CHECK(product == digits{0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFE, 0, 0, 1});
}

TEST_CASE("multiplying by limbs agrees with adding up rows of digits") {
    std::mt19937 random{17};
    const auto random_digits = [&](std::size_t size) {
        digits number(size);
        std::generate(number.begin(), number.end(), [&] { return random() % 3 == 0 ? 0xFFFFFFFF : random(); });
        return number;
    };
    const digits left = random_digits(GENERATE(1, 2, 3, 8, 79, 600));
    const digits right = random_digits(GENERATE(1, 4, 5, 80));

    digits expected(left.size() + right.size());
    for (std::size_t row = left.size(); row-- != 0;) {
        expected[row] = magnitudes::multiply_add(std::span{expected}.subspan(row + 1, right.size()), right, left[row]);
    }
    digits product(expected.size());
    magnitudes::multiply(left, right, product);
    CHECK(product == expected);
}

TEST_CASE("the first difference is found wherever it lies") {
    const std::vector<std::byte> zeros(GENERATE(3, 7, 13, 16, 27, 70));
    CHECK(first_difference(zeros.data(), zeros.data(), zeros.size()) == zeros.size());
    for (std::size_t at = 0; at < zeros.size(); ++at) {
        std::vector<std::byte> other = zeros;
        other[at] = other.back() = std::byte{1};
        CHECK(first_difference(zeros.data(), other.data(), zeros.size()) == at);
        CHECK(first_difference(zeros.data(), other.data(), at / 2) == at / 2);
    }
}

TEST_CASE("both checksums give their published check values") {
    const std::vector<std::uint8_t> text{'1', '2', '3', '4', '5', '6', '7', '8', '9'};
    CHECK(~zip_crc::by_tables(~0U, text) == 0xCBF43926);
    CHECK(~castagnoli_crc::by_tables(~0U, text) == 0xE3069283);
}

TEST_CASE("swapping reverses each element by itself") {
    std::string text = "abcdefgh";
    copy_reversing<4>(address_of(text.data()), address_of(text.data()), text.size());
    CHECK(text == "dcbahgfe");
}

TEST_CASE("copies that do not tear agree with memmove, however their ranges overlap") {
    const std::size_t size = GENERATE(range<std::size_t>(0, 100), 512, 514, 1100);
    for (const std::size_t from : {0, 1, 8, 40}) {
        for (std::size_t to = 0; to < 80; ++to) {
            std::vector<std::uint8_t> copied(size + 80);
            std::iota(copied.begin(), copied.end(), 0);
            std::vector<std::uint8_t> expected = copied;
            std::vector<std::uint8_t> reversed = copied;
            std::memmove(expected.data() + to, expected.data() + from, size);
            copy_without_tearing(address_of(copied.data()) + from, address_of(copied.data()) + to, size);
            REQUIRE(copied == expected);

            if (size % 2 != 0) continue;
            for (std::size_t at = to; at < to + size; at += 2) std::swap(expected[at], expected[at + 1]);
            copy_reversing<2>(address_of(reversed.data()) + from, address_of(reversed.data()) + to, size);
            REQUIRE(reversed == expected);
        }
    }
}
