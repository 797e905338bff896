#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <vmkit/runtime/object.hpp>

namespace vmkit::jdk {

/// Unsafe's double addressing: an offset into an object or, with a null base, an address.
inline std::byte* raw_address(const object* base, std::int64_t offset) {
    return pointer_at<std::byte>(address_of(base) + static_cast<address>(offset));
}

/// Reverses the bytes of each `Size`-byte element.
template <std::size_t Size>
void swap_bytes(std::byte* elements, std::size_t byte_count) {
    for (std::size_t at = 0; at < byte_count; at += Size) std::reverse(elements + at, elements + at + Size);
}

}  // namespace vmkit::jdk
