#pragma once

#include <array>
#include <charconv>
#include <string>

namespace vmkit {

/// With a point in every locale, unlike printf: the JDK sets the process's locale. For numbers below 10^20.
inline std::string with_decimals(double number, int decimals) {
    std::array<char, 40> text{};
    const auto written =
        std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed, decimals);
    return {text.data(), written.ptr};
}

}  // namespace vmkit
