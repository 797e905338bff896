#pragma once

#include <cstdint>

#include <vmkit/support/address.hpp>

namespace vmkit::compiler::x64 {

/// Whether the function at `compiled` has the same machine code as the one at `empty`, whose C++ body is empty.
inline bool is_as_empty_as(address compiled, address empty) {
    constexpr std::uint8_t ret = 0xC3;
    const auto* actual = pointer_at<const volatile std::uint8_t>(compiled);
    const auto* wanted = pointer_at<const volatile std::uint8_t>(empty);
    for (; *actual == *wanted; ++actual, ++wanted) {
        if (*wanted == ret) return true;
    }
    return false;
}

}  // namespace vmkit::compiler::x64
