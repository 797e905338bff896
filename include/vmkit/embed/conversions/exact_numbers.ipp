#pragma once

#include <array>
#include <cstdio>
#include <string>

#include <vmkit/embed/conversions/exact_numbers.hpp>
#include <vmkit/embed/errors.hpp>
#include <vmkit/support/concat.hpp>

namespace vmkit::embed::detail {

inline std::string digits_of(long double number) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.20Lg", number);
    return text.data();
}

VMKIT_DECL void refuse_range(long double given, long double least, long double most) {
    throw conversion_error{
        concat(digits_of(given), " is out of range for a type that holds ", digits_of(least), " to ", digits_of(most))};
}

VMKIT_DECL void refuse_rounding(long double given, long double rounded) {
    throw conversion_error{
        concat(digits_of(given), " would be rounded to ", digits_of(rounded), ": cast it if that will do")};
}

}  // namespace vmkit::embed::detail
