#pragma once

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Taking apart option strings and the system's small text files.
namespace vmkit::plain_text {

/// The parts between separators, empty ones included.
inline std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

inline std::string join(const std::vector<std::string>& parts, char separator) {
    std::string text;
    for (const std::string& part : parts) {
        if (&part != &parts.front()) text += separator;
        text += part;
    }
    return text;
}

/// `old` is not empty.
inline std::string replace_all(std::string_view text, std::string_view old, std::string_view replacement) {
    std::string result;
    for (std::size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
        result.append(text.substr(0, at)).append(replacement);
        text.remove_prefix(at + old.size());
    }
    return result.append(text);
}

struct halves {
    std::string_view before;
    std::string_view after;
};

/// What stands before and after the first separator. Without one, everything is `before`.
inline halves cut(std::string_view text, char separator) {
    const std::size_t at = text.find(separator);
    if (at == std::string_view::npos) return {text, {}};
    return {text.substr(0, at), text.substr(at + 1)};
}

/// The number that `text` spells, if all of it does and the number fits. `format` is as for std::from_chars.
template <class Number>
std::optional<Number> to_number(std::string_view text, auto... format) {
    Number number{};
    const char* const first = text.data();
    const auto [end, error] = std::from_chars(first, first + text.size(), number, format...);
    if (error != std::errc{} || end != first + text.size()) return std::nullopt;
    return number;
}

/// The lines of a file without their endings, or none if it cannot be read. Streams would cost start-up time.
inline std::vector<std::string> read_lines(const std::string& path) {
    std::FILE* const file = std::fopen(path.c_str(), "re");
    if (file == nullptr) return {};
    std::string text;
    for (int byte = getc_unlocked(file); byte != EOF; byte = getc_unlocked(file)) {
        if (byte != '\r') text += static_cast<char>(byte);
    }
    std::fclose(file);
    if (text.ends_with('\n')) text.pop_back();
    return split(text, '\n');
}

}  // namespace vmkit::plain_text
