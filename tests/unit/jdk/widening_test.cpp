#include <catch2/catch.hpp>

#include <string>

#include <vmkit/jdk/boxing.hpp>

using vmkit::basic_type;
using vmkit::value;
using vmkit::jdk::widen;

TEST_CASE("primitives widen exactly as JLS 5.1.2 lists") {
    const auto targets_of = [](char from) {
        std::string letters;
        for (const char to : std::string_view{"ZBSCIJFDL"}) {
            if (widen({}, vmkit::classfile::basic_type_of(from), vmkit::classfile::basic_type_of(to))) letters += to;
        }
        return letters;
    };
    CHECK(targets_of('Z') == "Z");
    CHECK(targets_of('B') == "BSIJFD");
    CHECK(targets_of('S') == "SIJFD");
    CHECK(targets_of('C') == "CIJFD");
    CHECK(targets_of('I') == "IJFD");
    CHECK(targets_of('J') == "JFD");
    CHECK(targets_of('F') == "FD");
    CHECK(targets_of('D') == "D");
}

TEST_CASE("widening keeps the sign, and rounds once") {
    CHECK(widen(-5, basic_type::byte, basic_type::long_)->as<std::int64_t>() == -5);
    CHECK(widen(0xFFFF, basic_type::char_, basic_type::double_)->as<double>() == 65535.0);
    CHECK(widen(-1.5F, basic_type::float_, basic_type::double_)->as<double>() == -1.5);

    // By way of a double this would round to even, and so down.
    const value just_above_half{(std::int64_t{1} << 60) + (std::int64_t{1} << 36) + 1};
    CHECK(widen(just_above_half, basic_type::long_, basic_type::float_)->as<float>() == 0x1.000002p60F);
}
