#pragma once

#include <optional>
#include <string_view>

#include <vmkit/runtime/classes/field.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::jdk {

/// "java/lang/Integer" for int.
std::string_view wrapper_name(basic_type primitive);

/// A new wrapper for a primitive; a reference is returned as it is, and void gives null.
object* box(thread& self, basic_type type, value primitive);

/// The primitive in a wrapper, widened to `wanted` (JLS 5.1.2). Empty for null, for other objects, and where there is
/// no such conversion. Never collects.
std::optional<value> unbox(thread& self, const object* wrapper, basic_type wanted);

/// JLS 5.1.1 and 5.1.2: empty unless `to` is `from` or a primitive type that it widens to.
constexpr std::optional<value> widen(value primitive, basic_type from, basic_type to) {
    using enum basic_type;
    if (from == to) return primitive;
    const bool fits_int = from == byte || from == short_ || from == char_ || from == int_;
    const bool is_integral = fits_int || from == long_;
    const std::int64_t integer = fits_int ? primitive.as<std::int32_t>() : primitive.as<std::int64_t>();

    if ((to == short_ && from == byte) || (to == int_ && fits_int)) return primitive;
    if (to == long_ && fits_int) return value{integer};
    if (to == float_ && is_integral) return value{static_cast<float>(integer)};
    if (to == double_ && is_integral) return value{static_cast<double>(integer)};
    if (to == double_ && from == float_) return value{static_cast<double>(primitive.as<float>())};
    return std::nullopt;
}

}  // namespace vmkit::jdk
