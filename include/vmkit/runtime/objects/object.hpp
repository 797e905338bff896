#pragma once

#include <atomic>
#include <cstdint>

#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/objects/object_shape.hpp>
#include <vmkit/support/address.hpp>

namespace vmkit {

/// The first 32 bits of an object. Its low byte is the same in every layout, and the layout decides the rest.
namespace status {

/// The locking policy's two bits. It never sets both.
constexpr std::uint32_t lock_mask = 0b11;
/// Both lock bits. Only during a collection: the first eight bytes, less these, are the object's new address.
constexpr std::uint32_t forwarded = lock_mask;

constexpr unsigned collector_shift = 2;
constexpr unsigned collector_bits = 6;
constexpr std::uint32_t collector_mask = ((1U << collector_bits) - 1) << collector_shift;

/// The layout's bits, for the class or the hash.
constexpr unsigned payload_shift = collector_shift + collector_bits;
constexpr unsigned payload_bits = 32 - payload_shift;
constexpr std::uint32_t payload_mask = ~0U << payload_shift;

}  // namespace status

constexpr std::size_t object_alignment = 8;

/// The start of every Java object, which has at least eight bytes. An `object_layout` says where the rest lies.
/// A plain `object*` is good only until the next point at which the thread may collect: see `rooted`.
struct alignas(object_alignment) object {
    std::atomic<std::uint32_t> status_word;

    /// The primitive at a byte offset. References go through the heap instead.
    template <class T>
    T& at(std::size_t offset) const {
        return *pointer_at<T>(address_of(this) + offset);
    }
};

/// A full-width reference outside the heap, which collectors update.
using root_cell = object*;

}  // namespace vmkit
