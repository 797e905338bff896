#pragma once

#include <array>
#include <cstddef>
#include <string>

namespace vmkit::loading {

/// A string literal as a template argument.
template <std::size_t Size>
struct literal {
    std::array<char, Size> characters;

    constexpr literal(const char (&given)[Size]) : characters{std::to_array(given)} {}

    std::string text() const { return {characters.data(), Size - 1}; }
    /// `<"app.jar">`, or `<>` if it is empty.
    std::string as_argument() const { return Size == 1 ? "<>" : "<\"" + text() + "\">"; }
};

}  // namespace vmkit::loading
