#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// The encoding of class files and JNI (JVMS 4.4.7): UTF-8 applied to each UTF-16 unit alone, with two bytes for zero.
namespace vmkit::modified_utf8 {

constexpr bool is_ascii(std::string_view text) {
    unsigned char seen = 0;
    for (const char byte : text) seen |= static_cast<unsigned char>(byte);
    return seen < 0x80;
}

/// Removes the first unit from `text`, which is not empty. A byte that starts no sequence stands for itself.
constexpr char16_t take_unit(std::string_view& text) {
    const auto continues = [&](std::size_t at) { return at < text.size() && (text[at] & 0xc0) == 0x80; };
    unsigned unit = static_cast<unsigned char>(text[0]);
    std::size_t length = 1;
    if ((unit & 0xe0) == 0xc0 && continues(1)) {
        unit = (unit & 0x1f) << 6 | (text[1] & 0x3f);
        length = 2;
    } else if ((unit & 0xf0) == 0xe0 && continues(1) && continues(2)) {
        unit = (unit & 0x0f) << 12 | (text[1] & 0x3f) << 6 | (text[2] & 0x3f);
        length = 3;
    }
    text.remove_prefix(length);
    return static_cast<char16_t>(unit);
}

/// The bytes that `unit` takes.
constexpr std::size_t encoded_length(char16_t unit) {
    if (unit != 0 && unit < 0x80) return 1;
    return unit < 0x800 ? 2 : 3;
}

/// Writes `unit` and returns the end of what it wrote.
constexpr char* encode(char16_t unit, char* out) {
    const std::size_t length = encoded_length(unit);
    if (length == 1) {
        *out++ = static_cast<char>(unit);
        return out;
    }
    if (length == 3) *out++ = static_cast<char>(0xe0 | unit >> 12);
    *out++ = static_cast<char>((length == 3 ? 0x80 : 0xc0) | (unit >> 6 & 0x3f));
    *out++ = static_cast<char>(0x80 | (unit & 0x3f));
    return out;
}

/// Class files before version 48 may spend more bytes on a unit than it needs.
constexpr bool is_valid(std::string_view text, bool allow_overlong = false) {
    if (is_ascii(text)) return text.find('\0') == text.npos;
    while (!text.empty()) {
        const std::size_t before = text.size();
        const char16_t unit = take_unit(text);
        const std::size_t length = before - text.size();
        if (length != encoded_length(unit) && (length == 1 || !allow_overlong)) return false;
    }
    return true;
}

inline std::u16string to_utf16(std::string_view text) {
    std::u16string units;
    units.reserve(text.size());
    while (!text.empty()) units += take_unit(text);
    return units;
}

inline std::string from_utf16(std::u16string_view units) {
    std::string text;
    text.reserve(units.size());
    for (const char16_t unit : units) {
        char bytes[3];
        text.append(bytes, encode(unit, bytes));
    }
    return text;
}

/// To standard UTF-8. A surrogate without its partner becomes '?', as in `String.getBytes`.
inline std::string to_utf8(std::string_view text) {
    std::string utf8;
    utf8.reserve(text.size());
    while (!text.empty()) {
        const char16_t unit = take_unit(text);
        std::string_view after_next = text;
        const char16_t next = text.empty() ? u'\0' : take_unit(after_next);
        if ((unit & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            const unsigned point = 0x10000 + ((unit & 0x3ffu) << 10 | (next & 0x3ffu));
            utf8 += static_cast<char>(0xf0 | point >> 18);
            for (const int shift : {12, 6, 0}) utf8 += static_cast<char>(0x80 | (point >> shift & 0x3f));
            text = after_next;
        } else if ((unit & 0xf800) == 0xd800) {
            utf8 += '?';
        } else if (unit == 0) {
            utf8 += '\0';
        } else {
            char bytes[3];
            utf8.append(bytes, encode(unit, bytes));
        }
    }
    return utf8;
}

/// From standard UTF-8, which differs in zero and in four-byte sequences.
inline std::string from_utf8(std::string_view utf8) {
    std::u16string units;
    while (!utf8.empty()) {
        if ((utf8[0] & 0xf8) != 0xf0 || utf8.size() < 4) {
            units += take_unit(utf8);
            continue;
        }
        unsigned point = utf8[0] & 0x07;
        for (const char byte : utf8.substr(1, 3)) point = point << 6 | (byte & 0x3f);
        units += static_cast<char16_t>(0xd800 | ((point - 0x10000) >> 10 & 0x3ff));
        units += static_cast<char16_t>(0xdc00 | (point & 0x3ff));
        utf8.remove_prefix(4);
    }
    return from_utf16(units);
}

}  // namespace vmkit::modified_utf8
