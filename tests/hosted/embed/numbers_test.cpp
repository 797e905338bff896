#include <atomic>
#include <limits>

#include <vmkit/embed/dynamic.hpp>

#include "fixtures.hpp"

namespace embed_tests {
namespace {

using embed::conversion_error;

constexpr long past_int = 1L << 40;
constexpr int past_float = (1 << 24) + 1;
constexpr long past_double = (1L << 53) + 1;

template <class... Parameters>
auto reporter(const char* name) {
    return java("Numbers").static_method<std::string(Parameters...)>(name);
}

std::string report(const char* name, auto... arguments) {
    return java("Numbers").call<std::string>(name, arguments...);
}

}  // namespace

TEST_CASE("a handle cuts no number short") {
    const auto of_int = reporter<int>("ofInt");
    CHECK(of_int(std::size_t{7}) == "7");
    CHECK(of_int(-1L) == "-1");
    CHECK(message_from<conversion_error>([&] { of_int(past_int); }) ==
          "1099511627776 is out of range for a type that holds -2147483648 to 2147483647");
    CHECK_THROWS_AS(of_int(0x8000'0000U), conversion_error);

    enum wide : long { small = 3, large = past_int };
    CHECK(of_int(small) == "3");
    CHECK_THROWS_AS(of_int(large), conversion_error);
    CHECK(of_int(std::atomic<long>{4}) == "4");
    CHECK_THROWS_AS(of_int(std::atomic<long>{past_int}), conversion_error);

    CHECK(reporter<bool>("ofBoolean")(std::vector{true}.front()) == "true");
    CHECK_THROWS_AS(reporter<bool>("ofBoolean")(std::uint8_t{2}), conversion_error);

    const class_ref point = java("java.awt.Point");
    CHECK_THROWS_AS(point.field<int>("x").set(point.construct(), past_int), conversion_error);
}

TEST_CASE("nor does an optional, or a call with braces in it") {
    const auto of_integer = reporter<std::optional<int>>("ofInteger");
    CHECK(of_integer(5L) == "5");
    CHECK(of_integer(std::optional{5L}) == "5");
    CHECK(of_integer(std::optional<long>{}) == "null");
    CHECK_THROWS_AS(of_integer(past_int), conversion_error);
    CHECK_THROWS_AS(of_integer(std::optional{past_int}), conversion_error);
    CHECK_THROWS_AS(java("Numbers").static_field<std::optional<int>>("boxed").set(past_int), conversion_error);
    CHECK_THROWS_AS(java("Numbers").static_field<std::optional<int>>("boxed").set({past_int}), conversion_error);
    CHECK_THROWS_AS(shared_vm().to_java(past_int).as<std::optional<int>>(), conversion_error);

    const auto after_array = reporter<std::vector<int>, const int&, std::optional<int>>("afterArray");
    CHECK(after_array({1}, 2L, 3L) == "2 3");
    CHECK(after_array({1}, {}, {}) == "0 null");
    CHECK(after_array({1}, {2}, std::nullopt) == "2 null");
    CHECK_THROWS_AS(after_array({1}, past_int, 3), conversion_error);
    CHECK_THROWS_AS(after_array({1}, 2, past_int), conversion_error);
}

TEST_CASE("a handle rounds no number") {
    const auto of_float = reporter<float>("ofFloat");
    CHECK(of_float(0.5) == "0.5");
    CHECK(of_float(3) == "3.0");
    CHECK(of_float(std::numeric_limits<double>::quiet_NaN()) == "NaN");
    CHECK(of_float(-std::numeric_limits<double>::infinity()) == "-Infinity");
    for (const double inexact : {0.1, 1e300, 1e-300}) CHECK_THROWS_AS(of_float(inexact), conversion_error);
    CHECK(message_from<conversion_error>([&] { of_float(past_float); }) ==
          "16777217 would be rounded to 16777216: cast it if that will do");

    CHECK_THROWS_AS(reporter<double>("ofDouble")(past_double), conversion_error);
    CHECK_THROWS_AS(reporter<double>("ofDouble")(std::numeric_limits<std::uint64_t>::max()), conversion_error);
    CHECK_THROWS_AS(reporter<std::optional<float>>("ofBoxedFloat")(0.1), conversion_error);
    CHECK_THROWS_AS(java("Numbers").static_field<float>("single").set(0.1), conversion_error);
}

TEST_CASE("a call by name changes no number") {
    CHECK_THROWS_AS(report("ofInt", 2.5), embed::lookup_error);
    CHECK_THROWS_AS(report("ofFloat", 0.5), embed::lookup_error);
    CHECK(report("ofFloat", 3L) == "3.0");
    CHECK_THROWS_AS(report("ofFloat", past_float), conversion_error);
    CHECK_THROWS_AS(report("ofFloats", 1, past_float), conversion_error);
    CHECK_THROWS_AS(report("ofDouble", past_double), conversion_error);
    CHECK_THROWS_AS(report("ofDouble", std::optional{past_double}), conversion_error);
}

TEST_CASE("no result is rounded") {
    const class_ref math = java("java.lang.Math");
    CHECK(math.call<double>("abs", past_double - 1) == 0x1p53);
    CHECK_THROWS_AS(math.call<double>("abs", past_double), conversion_error);
    CHECK_THROWS_AS(math.call<std::optional<float>>("abs", past_float), conversion_error);
    CHECK_THROWS_AS(shared_vm().to_java(std::numeric_limits<long>::max()).as<double>(), conversion_error);
    CHECK_THROWS_AS(shared_vm().to_java(std::vector{1, past_float}).as<std::vector<float>>(), conversion_error);
}

TEST_CASE("a bound function changes no number") {
    const class_ref numbers = java("Numbers");
    numbers.bind("floatResult", [] { return past_float; }).bind("takeLong", [](double) {});
    CHECK_THROWS_WITH(numbers.call("floatResult"), Contains("would be rounded"));
    CHECK_NOTHROW(numbers.call("takeLong", 1));
    CHECK_THROWS_WITH(numbers.call("takeLong", past_double), Contains("would be rounded"));

    CHECK_THROWS_AS(numbers.bind("wholeResult", [] { return std::optional{1L}; }), embed::lookup_error);
    CHECK(numbers.bind("boxedResult", [] { return std::optional{1}; }).call<long>("boxedResult") == 1);
    CHECK_FALSE(numbers.bind("boxedResult", [] { return std::optional<int>{}; }).call("boxedResult"));
}

TEST_CASE("an unsigned byte keeps its bits in a byte, and its value in a wider type") {
    constexpr std::uint8_t high = 200;
    CHECK(reporter<std::int8_t>("ofByte")(high) == "-56");
    CHECK(report("ofByte", high) == "-56");
    CHECK(reporter<int>("ofInt")(high) == "200");
    CHECK(report("ofInt", high) == "200");
    CHECK(report("ofInt", std::optional{std::byte{high}}) == "200");
    using maybe_bytes = std::vector<std::optional<std::uint8_t>>;
    CHECK(reporter<ref<"java.lang.Integer[]">>("ofIntegers")(maybe_bytes{high, std::nullopt}) == "[200, null]");
    CHECK(report("ofFloats", high, std::int8_t{-56}) == "[200.0, -56.0]");
    CHECK(java("Numbers").bind("wholeResult", [] { return high; }).call<int>("wholeResult") == 200);
    CHECK(java("Numbers").bind("boxedResult", [] { return high; }).call<long>("boxedResult") == 200);
}

TEST_CASE("a dynamic value cuts no number short, and widens as Java does") {
    using embed::dynamic_value;
    CHECK(dynamic_value{4'000'000'000U}.as<unsigned>() == 4'000'000'000U);
    CHECK_THROWS_AS(dynamic_value{std::numeric_limits<std::uint64_t>::max()}, conversion_error);
    CHECK_THROWS_AS(dynamic_value{std::uint8_t{200}}, conversion_error);
    CHECK_THROWS_AS(dynamic_value{past_int}.as<unsigned>(), conversion_error);
    CHECK_THROWS_AS(dynamic_value{-1}.as<std::size_t>(), conversion_error);
    CHECK(dynamic_value{std::int8_t{-56}}.as<std::uint8_t>() == 200);

    const auto of_float = embed::member_ref::methods(embed::type_ref{java("Numbers")}, "ofFloat").front();
    CHECK(of_float({past_float}).as<std::string>() == "1.6777216E7");
}

}  // namespace embed_tests
