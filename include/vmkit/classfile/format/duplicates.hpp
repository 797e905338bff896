#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace vmkit::classfile::format {

/// Up to four 16-bit numbers that together must be unique.
using row_key = std::uint64_t;

constexpr row_key key_of(row_key first, row_key second, row_key third = 0, row_key fourth = 0) {
    return first | second << 16 | third << 32 | fourth << 48;
}
constexpr std::uint16_t first_of(row_key key) { return static_cast<std::uint16_t>(key); }
constexpr std::uint16_t second_of(row_key key) { return static_cast<std::uint16_t>(key >> 16); }

/// Leaves `keys` sorted.
inline std::optional<row_key> find_duplicate(std::vector<row_key>& keys) {
    std::sort(keys.begin(), keys.end());
    const auto found = std::adjacent_find(keys.begin(), keys.end());
    return found != keys.end() ? std::optional{*found} : std::nullopt;
}

}  // namespace vmkit::classfile::format
