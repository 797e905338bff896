#pragma once

#include <atomic>
#include <cstdint>

#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/objects/object_shape.hpp>
#include <vmkit/support/address.hpp>

namespace vmkit {

/// The first word of an object: a state, six bits for the collector, and a payload that the state explains.
namespace status {

constexpr std::uint32_t state_mask = 0b11;
/// The payload is zero or, in a layout with no word for it, the identity hash.
constexpr std::uint32_t unlocked = 0;
/// The payload is the owner's `lock_id`, beneath a count of repeated entries.
constexpr std::uint32_t thin_locked = 1;
/// The payload is the index of a monitor.
constexpr std::uint32_t inflated = 2;
/// Only during a collection: the first eight bytes, less the state, are the object's new address.
constexpr std::uint32_t forwarded = 3;

constexpr unsigned collector_shift = 2;
constexpr unsigned collector_bits = 6;
constexpr std::uint32_t collector_mask = ((1U << collector_bits) - 1) << collector_shift;

constexpr unsigned payload_shift = collector_shift + collector_bits;
constexpr unsigned payload_bits = 32 - payload_shift;
constexpr unsigned lock_id_bits = 18;
constexpr std::uint32_t one_reentry = 1U << (payload_shift + lock_id_bits);

}  // namespace status

constexpr std::size_t object_alignment = 8;

/// The eight bytes with which every Java object starts; the layout policy decides what follows.
/// A plain `object*` is good only until the next point at which the thread may collect: see `rooted`.
struct alignas(object_alignment) object {
    std::atomic<std::uint32_t> status_word;
    low_ptr<const object_shape> shape;

    /// The primitive at a byte offset. References go through the heap instead.
    template <class T>
    T& at(std::size_t offset) const {
        return *pointer_at<T>(address_of(this) + offset);
    }
};

/// A full-width reference outside the heap, which collectors update.
using root_cell = object*;

}  // namespace vmkit
