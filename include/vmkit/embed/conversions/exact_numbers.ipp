#pragma once

#include <array>
#include <charconv>
#include <string>

#include <vmkit/embed/conversions/exact_numbers.hpp>
#include <vmkit/embed/errors.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::embed::detail {

inline std::string digits_of(long double number) {
    std::array<char, 32> text{};
    const auto written = std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::general, 20);
    return {text.data(), written.ptr};
}

VMKIT_DECL void refuse_range(long double given, long double least, long double most) {
    throw conversion_error{formatted("{} is out of range for a type that holds {} to {}", digits_of(given),
                                     digits_of(least), digits_of(most))};
}

VMKIT_DECL void refuse_rounding(long double given, long double rounded) {
    throw conversion_error{
        formatted("{} would be rounded to {}: cast it if that will do", digits_of(given), digits_of(rounded))};
}

}  // namespace vmkit::embed::detail
