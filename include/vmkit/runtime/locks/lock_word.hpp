#pragma once

#include <cstdint>

#include <vmkit/runtime/objects/object.hpp>

/// Reading and rewriting the part of the status word that is not the collector's.
namespace vmkit::status {

constexpr std::uint32_t max_lock_id = (1U << lock_id_bits) - 1;
constexpr std::uint32_t max_payload = (1U << payload_bits) - 1;
constexpr std::uint32_t max_reentries = max_payload >> lock_id_bits;

constexpr std::uint32_t state_of(std::uint32_t word) { return word & state_mask; }
constexpr std::uint32_t payload_of(std::uint32_t word) { return word >> payload_shift; }
constexpr std::uint32_t thin_owner_of(std::uint32_t word) { return payload_of(word) & max_lock_id; }
constexpr std::uint32_t reentries_of(std::uint32_t word) { return payload_of(word) >> lock_id_bits; }

/// Neither locked nor hashed.
constexpr bool is_plain(std::uint32_t word) { return (word & ~collector_mask) == 0; }

/// `word` with another state and payload.
constexpr std::uint32_t with(std::uint32_t word, std::uint32_t state, std::uint32_t payload) {
    return (word & collector_mask) | state | payload << payload_shift;
}

}  // namespace vmkit::status
