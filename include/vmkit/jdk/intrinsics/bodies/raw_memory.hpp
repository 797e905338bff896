#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <vmkit/runtime/objects/object.hpp>
#include <vmkit/support/tearing.hpp>

namespace vmkit::jdk {

/// Unsafe's double addressing: an offset into an object or, with a null base, an address.
inline std::byte* raw_address(const object* base, std::int64_t offset) {
    return pointer_at<std::byte>(address_of(base) + static_cast<address>(offset));
}

/// Copies elements of `Size` bytes, and reverses each. They pass through a buffer, so that the target never holds one
/// that is not yet reversed. The two ranges may overlap.
template <std::size_t Size>
void copy_reversing(address from, address to, std::size_t byte_count) {
    std::array<std::byte, 512> buffer;
    const bool goes_forwards = to - from >= byte_count;
    for (std::size_t done = 0; done < byte_count; done += buffer.size()) {
        const std::size_t part = std::min(buffer.size(), byte_count - done);
        const std::size_t start = goes_forwards ? done : byte_count - done - part;
        copy_without_tearing(from + start, address_of(buffer.data()), part);
        for (std::byte* each = buffer.data(); each != buffer.data() + part; each += Size)
            std::reverse(each, each + Size);
        copy_without_tearing(address_of(buffer.data()), to + start, part);
    }
}

}  // namespace vmkit::jdk
