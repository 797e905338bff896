#include <catch2/catch.hpp>

#include <vmkit/support/modified_utf8.hpp>

using namespace vmkit::modified_utf8;
using namespace std::string_literals;

TEST_CASE("every UTF-16 unit survives modified UTF-8") {
    std::u16string units;
    for (unsigned unit = 0; unit <= 0xffff; ++unit) units += static_cast<char16_t>(unit);
    const std::string text = from_utf16(units);
    CHECK(is_valid(text));
    CHECK((to_utf16(text) == units));
}

TEST_CASE("standard UTF-8 differs in zero and beyond the basic plane") {
    const std::string modified = "\xc0\x80\xc3\xa9\xed\xa0\xbd\xed\xb8\x80";
    const std::string standard = "\0\xc3\xa9\xf0\x9f\x98\x80"s;
    CHECK(to_utf8(modified) == standard);
    CHECK(from_utf8(standard) == modified);
    CHECK(to_utf8("\xed\xa0\xbd!") == "?!");
}

TEST_CASE("malformed modified UTF-8 is not valid") {
    for (const std::string& text : {"\0"s, "\x80"s, "\xc3"s, "\xe2\x82"s, "\xf0\x9f\x98\x80"s, "\xc1\x81"s}) {
        CHECK(!is_valid(text));
    }
    CHECK(is_valid("\xc1\x81", true));
}
