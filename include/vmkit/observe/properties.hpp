#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include <vmkit/runtime/options.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/plain_text.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::observe {

/// What -Dkey=value gave, which is how observers take their settings.
inline std::optional<std::string> property_of(const options& settings, std::string_view key) {
    std::optional<std::string> found;
    for (const system_property& each : settings.properties) {
        if (each.key == key) found = each.value;
    }
    return found;
}

/// Throws startup_error for anything but a whole number from `least` to `most`.
inline std::optional<std::uint64_t> number_property_of(const options& settings, std::string_view key,
                                                       std::uint64_t least = 0,
                                                       std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) {
    const std::optional<std::string> given = property_of(settings, key);
    if (!given) return std::nullopt;
    const auto number = plain_text::to_number<std::uint64_t>(*given);
    if (!number) throw startup_error{formatted("-D{} must be a whole number, not \"{}\"", key, *given)};
    if (*number < least || *number > most) {
        throw startup_error{formatted("-D{} must be from {} to {}, not {}", key, least, most, *number)};
    }
    return number;
}

/// False unless it is given. Throws startup_error for anything but "true" and "false".
inline bool flag_property_of(const options& settings, std::string_view key) {
    const std::string given = property_of(settings, key).value_or("false");
    if (given == "true" || given == "false") return given == "true";
    throw startup_error{formatted("-D{} must be true or false, not \"{}\"", key, given)};
}

}  // namespace vmkit::observe
