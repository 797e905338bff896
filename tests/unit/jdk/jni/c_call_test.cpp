#include <catch2/catch.hpp>

#include <vector>

#include <vmkit/jdk/jni/c_call.hpp>

using namespace vmkit::jdk::jni;
using vmkit::value;

namespace {

float mixed(std::int8_t a, float b, std::int64_t c, double d) { return static_cast<float>(a + b * 10 + c * 100 + d); }

std::int64_t digits(int a, int b, int c, int d, int e, int f, std::int16_t g, float h, int i) {
    std::int64_t number = 0;
    for (const int digit : {a, b, c, d, e, f, int{g}, static_cast<int>(h), i}) number = number * 10 + digit;
    return number;
}

}  // namespace

TEST_CASE("integers and floating-point numbers reach their own registers") {
    register_arguments arguments;
    arguments.add(basic_type::byte, value{-1}.bits());
    arguments.add(basic_type::float_, value{2.0F}.bits());
    arguments.add(basic_type::long_, 3);
    arguments.add(basic_type::double_, value{0.5}.bits());
    const std::uint64_t returned = arguments.call(reinterpret_cast<void*>(mixed), basic_type::float_);
    CHECK(primitive_result(basic_type::float_, returned).bits() == value{319.5F}.bits());
}

TEST_CASE("the registers hold six integers and eight floating-point numbers") {
    register_arguments arguments;
    for (int count = 0; count != 6; ++count) CHECK(arguments.add(basic_type::reference, 0));
    CHECK_FALSE(arguments.add(basic_type::int_, 0));
    for (int count = 0; count != 8; ++count) CHECK(arguments.add(basic_type::double_, 0));
    CHECK_FALSE(arguments.add(basic_type::float_, 0));
}

TEST_CASE("arguments beyond the registers go on the stack, in order") {
    std::vector<c_argument> arguments;
    for (std::uint64_t digit = 1; digit <= 6; ++digit) arguments.push_back({basic_type::int_, digit});
    arguments.push_back({basic_type::short_, 7});
    arguments.push_back({basic_type::float_, value{8.0F}.bits()});
    arguments.push_back({basic_type::int_, 9});
    CHECK(call_with_libffi(reinterpret_cast<void*>(digits), arguments, basic_type::long_) == 123456789);
}

TEST_CASE("a narrow result loses the garbage above it") {
    constexpr std::uint64_t returned = 0xDEAD'BEEF'1234'8080;
    CHECK(primitive_result(basic_type::boolean, returned).bits() == 1);
    CHECK(primitive_result(basic_type::boolean, 0xFF00).bits() == 0);
    CHECK(primitive_result(basic_type::byte, returned).bits() == 0xFFFF'FF80);
    CHECK(primitive_result(basic_type::char_, returned).bits() == 0x8080);
    CHECK(primitive_result(basic_type::short_, returned).bits() == 0xFFFF'8080);
    CHECK(primitive_result(basic_type::int_, returned).bits() == 0x1234'8080);
    CHECK(primitive_result(basic_type::long_, returned).bits() == returned);
}
