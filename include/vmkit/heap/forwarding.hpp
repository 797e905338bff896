#pragma once

#include <algorithm>
#include <cstring>

#include <vmkit/runtime/objects/object.hpp>

/// Moving objects while the world stands still.
namespace vmkit::heap {

/// Where `original` was moved to, or null if it was not.
[[gnu::always_inline]] inline object* forwarded_to(const object* original) {
    address header = 0;
    std::memcpy(&header, static_cast<const void*>(original), sizeof header);
    return (header & status::lock_mask) == status::forwarded ? pointer_at<object>(header - status::forwarded) : nullptr;
}

/// Copies an object, with no call for the small ones that most are. It may overlap its copy if that lies lower.
[[gnu::always_inline]] inline void move_bytes(address from, address to, std::size_t size) {
    using pair [[gnu::vector_size(16), gnu::aligned(8), gnu::may_alias]] = std::uint64_t;
    const pair* const source = reinterpret_cast<const pair*>(from);
    const pair* const source_end = reinterpret_cast<const pair*>(from + size);
    pair* const target = reinterpret_cast<pair*>(to);
    pair* const target_end = reinterpret_cast<pair*>(to + size);

    // The two ends may overlap.
    if (size >= 16 && size <= 32) {
        const pair last = source_end[-1];
        target[0] = source[0];
        target_end[-1] = last;
    } else if (size > 32 && size <= 64) {
        const pair next_to_last = source_end[-2];
        const pair last = source_end[-1];
        target[0] = source[0];
        target[1] = source[1];
        target_end[-2] = next_to_last;
        target_end[-1] = last;
    } else {
        std::memmove(pointer_at<char>(to), pointer_at<char>(from), size);
    }
}

constexpr std::size_t prefetch_distance = 512;

/// Copies `original`, with its lock and hash, and overwrites its first eight bytes with the copy's address.
[[gnu::always_inline]] inline object* evacuate(object* original, address destination, std::size_t size) {
    // Objects that are reached one after another were mostly allocated so.
    __builtin_prefetch(pointer_at<void>(address_of(original) + prefetch_distance), 1);
    __builtin_prefetch(pointer_at<void>(destination + prefetch_distance), 1);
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
