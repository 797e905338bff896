#pragma once

#include <atomic>

#include <vmkit/runtime/locks/monitor_table.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit {
namespace hashing {

/// The top bits of a linear congruential generator, and never zero.
inline std::uint32_t next_hash(thread& self, unsigned bits) {
    std::uint64_t& state = self.control->hash_state;
    for (;;) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        if (const auto hash = static_cast<std::uint32_t>(state >> (64 - bits))) return hash;
    }
}

/// The hash in an atomic `cell`. Of threads that race to set it, the first wins.
inline std::uint32_t hash_in(thread& self, auto&& cell, unsigned bits) {
    std::uint32_t hash = cell.load(std::memory_order_relaxed);
    if (hash != 0) return hash;
    const std::uint32_t fresh = next_hash(self, bits);
    return cell.compare_exchange_strong(hash, fresh) ? fresh : hash;
}

inline std::uint32_t hash_beside_lock(thread& self, object* target) {
    std::uint32_t word = target->status_word.load();
    while (status::is_plain(word)) {
        const std::uint32_t fresh = next_hash(self, status::payload_bits);
        if (target->status_word.compare_exchange_weak(word, status::with(word, status::unlocked, fresh))) return fresh;
    }
    if (status::state_of(word) == status::unlocked) return status::payload_of(word);
    if (status::state_of(word) == status::thin_locked) return 0;
    return hash_in(self, self.vm.monitors->named_by(word).hash, status::payload_bits);
}

}  // namespace hashing

VMKIT_DECL std::int32_t try_identity_hash(thread& self, object* target) noexcept {
    const std::uint32_t offset = self.heap.layout().hash_offset;
    if (offset == 0) return static_cast<std::int32_t>(hashing::hash_beside_lock(self, target));
    return static_cast<std::int32_t>(hashing::hash_in(self, std::atomic_ref{target->at<std::uint32_t>(offset)}, 31));
}

VMKIT_DECL std::int32_t identity_hash(thread& self, object* target) {
    if (const std::int32_t hash = try_identity_hash(self, target)) return hash;
    self.vm.monitors->inflate(target);
    return try_identity_hash(self, target);
}

}  // namespace vmkit
