#pragma once

#include <algorithm>
#include <cstring>

#include <vmkit/runtime/object.hpp>

/// Moving objects while the world stands still.
namespace vmkit::heap {

/// Where `original` was moved to, or null if it was not.
[[gnu::always_inline]] inline object* forwarded_to(const object* original) {
    address header = 0;
    std::memcpy(&header, static_cast<const void*>(original), sizeof header);
    return (header & status::state_mask) == status::forwarded ? pointer_at<object>(header - status::forwarded)
                                                              : nullptr;
}

/// Like memmove for whole objects, with no call for the small ones that most are.
[[gnu::always_inline]] inline void move_bytes(address from, address to, std::size_t size) {
    const auto move_both_ends = [=]<std::size_t Width>() {
        char head[Width];
        char tail[Width];
        std::memcpy(head, pointer_at<char>(from), Width);
        std::memcpy(tail, pointer_at<char>(from + size - Width), Width);
        std::memcpy(pointer_at<char>(to), head, Width);
        std::memcpy(pointer_at<char>(to + size - Width), tail, Width);
    };
    if (size < 16) {
        move_both_ends.template operator()<8>();
    } else if (size <= 32) {
        move_both_ends.template operator()<16>();
    } else if (size <= 64) {
        move_both_ends.template operator()<32>();
    } else {
        std::memmove(pointer_at<char>(to), pointer_at<char>(from), size);
    }
}

/// Copies `original`, with its lock and hash, and overwrites its header with the copy's address.
[[gnu::always_inline]] inline object* evacuate(object* original, address destination, std::size_t size) {
    move_bytes(address_of(original), destination, size);
    const address header = destination | status::forwarded;
    std::memcpy(static_cast<void*>(original), &header, sizeof header);
    return pointer_at<object>(destination);
}

/// As a class or as a reference of either width, this points at nothing that is mapped.
constexpr std::uint32_t poison_word = 0x00DEAD00;

/// For -XX:+StressGC: makes a stale pointer into `freed` fail at once.
inline void poison(address_range freed) {
    std::fill(pointer_at<std::uint32_t>(freed.begin), pointer_at<std::uint32_t>(freed.end), poison_word);
}

}  // namespace vmkit::heap
