#include <catch2/catch.hpp>

#include <vmkit/code/arithmetic.hpp>

using namespace vmkit::code;
using std::int32_t;
using std::int64_t;

// STATIC_REQUIRE also shows that none of these is undefined behaviour in C++.

TEMPLATE_TEST_CASE("integers wrap", "", int32_t, int64_t) {
    using namespace arithmetic;
    constexpr TestType least = std::numeric_limits<TestType>::min();
    constexpr TestType greatest = std::numeric_limits<TestType>::max();
    STATIC_REQUIRE(add::apply<TestType>(greatest, 1) == least);
    STATIC_REQUIRE(subtract::apply<TestType>(least, 1) == greatest);
    STATIC_REQUIRE(multiply::apply(greatest, greatest) == 1);
    STATIC_REQUIRE(negate::apply(least) == least);
    STATIC_REQUIRE(divide::apply<TestType>(least, -1) == least);
    STATIC_REQUIRE(arithmetic::remainder::apply<TestType>(least, -1) == 0);
}

TEMPLATE_TEST_CASE("division rounds towards zero", "", int32_t, int64_t) {
    STATIC_REQUIRE(arithmetic::divide::apply<TestType>(-7, 2) == -3);
    STATIC_REQUIRE(arithmetic::remainder::apply<TestType>(-7, 2) == -1);
    STATIC_REQUIRE(arithmetic::remainder::apply<TestType>(7, -2) == 1);
}

TEST_CASE("a shift uses the low bits of its count") {
    using namespace arithmetic;
    STATIC_REQUIRE(shift_left::apply(1, 33) == 2);
    STATIC_REQUIRE(shift_left::apply(1, -1) == INT32_MIN);
    STATIC_REQUIRE(shift_left::apply(int64_t{1}, 33) == 0x2'0000'0000);
    STATIC_REQUIRE(shift_right::apply(-8, 34) == -2);
    STATIC_REQUIRE(unsigned_shift_right::apply(-1, 28) == 15);
    STATIC_REQUIRE(unsigned_shift_right::apply(int64_t{-1}, 64) == -1);
}

TEMPLATE_TEST_CASE("floating point keeps signed zeros, infinities and NaN", "", float, double) {
    using namespace arithmetic;
    constexpr TestType nan = std::numeric_limits<TestType>::quiet_NaN();
    constexpr TestType infinity = std::numeric_limits<TestType>::infinity();
    CHECK(std::signbit(negate::apply(TestType{0})));
    CHECK(divide::apply<TestType>(1, -0.0) == -infinity);
    CHECK(arithmetic::remainder::apply<TestType>(-5.5, 2) == -1.5);
    CHECK(arithmetic::remainder::apply<TestType>(3, infinity) == 3);
    CHECK(std::signbit(arithmetic::remainder::apply<TestType>(-4, -1)));
    CHECK(std::isnan(arithmetic::remainder::apply<TestType>(1, 0)));

    CHECK(compare<-1>::apply(nan, nan) == -1);
    CHECK(compare<1>::apply<TestType>(nan, infinity) == 1);
    CHECK(compare<1>::apply<TestType>(-infinity, 0) == -1);
    CHECK(compare<1>::apply<TestType>(-0.0, 0) == 0);

    CHECK(convert<int32_t>::apply(nan) == 0);
    CHECK(convert<int64_t>::apply(nan) == 0);
    STATIC_REQUIRE(convert<int32_t>::apply(TestType{0x1p31}) == INT32_MAX);
    STATIC_REQUIRE(convert<int64_t>::apply(TestType{0x1p63}) == INT64_MAX);
    STATIC_REQUIRE(convert<int32_t>::apply(-infinity) == INT32_MIN);
    STATIC_REQUIRE(convert<int64_t>::apply(TestType{-0x1p63}) == INT64_MIN);
    STATIC_REQUIRE(convert<int32_t>::apply(TestType{-1.75}) == -1);
}

TEST_CASE("narrowing an integer keeps its low bits") {
    using arithmetic::convert;
    STATIC_REQUIRE(convert<std::int8_t>::apply(0x180) == -128);
    STATIC_REQUIRE(convert<std::uint16_t>::apply(-1) == 0xffff);
    STATIC_REQUIRE(convert<std::int16_t>::apply(0x18000) == -0x8000);
    STATIC_REQUIRE(convert<int32_t>::apply(int64_t{0x1'ffff'ffff}) == -1);
}

TEST_CASE("a mirrored condition holds of the swapped operands") {
    for (int number = 0; number < 6; ++number) {
        const auto test = static_cast<condition>(number);
        for (const int left : {1, 2, 3}) CHECK(holds(test, left, 2) == holds(mirrored(test), 2, left));
    }
}
