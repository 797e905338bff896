#pragma once

#include <atomic>
#include <new>

#include <vmkit/runtime/objects/identity_hash.hpp>
#include <vmkit/runtime/objects/identity_hash_table.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/thread_control.hpp>

namespace vmkit {
namespace hashing {

constexpr unsigned full_width = 31;

/// The top bits of a linear congruential generator, and never zero.
inline std::uint32_t next_hash(thread& self, unsigned bits) {
    std::uint64_t& state = self.control->hash_state;
    for (;;) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        if (const auto hash = static_cast<std::uint32_t>(state >> (64 - bits))) return hash;
    }
}

// Of threads that race to give an object its hash, the first wins.

inline std::uint32_t hash_in_word(thread& self, std::atomic_ref<std::uint32_t> word) {
    std::uint32_t hash = word.load(std::memory_order_relaxed);
    if (hash != 0) return hash;
    const std::uint32_t fresh = next_hash(self, full_width);
    return word.compare_exchange_strong(hash, fresh) ? fresh : hash;
}

inline std::uint32_t hash_in_payload(thread& self, object* target) {
    std::uint32_t word = target->status_word.load();
    while ((word & status::payload_mask) == 0) {
        const std::uint32_t fresh = next_hash(self, status::payload_bits);
        if (target->status_word.compare_exchange_weak(word, word | fresh << status::payload_shift)) return fresh;
    }
    return word >> status::payload_shift;
}

/// Zero if there is no memory for it.
[[gnu::noinline]] inline std::uint32_t hash_in_table(thread& self, object* target) noexcept {
    identity_hash_table& table = *self.vm.hashes;
    if (const std::uint32_t hash = table.find(target)) return hash;
    try {
        return table.find_or_add(target, next_hash(self, full_width));
    } catch (const std::bad_alloc&) {
        return 0;
    }
}

inline std::uint32_t hash_of(thread& self, object* target) {
    const object_layout& layout = self.heap.layout();
    if (layout.hash_offset != 0)
        return hash_in_word(self, std::atomic_ref{target->at<std::uint32_t>(layout.hash_offset)});
    return layout.hashes_by_address() ? hash_in_table(self, target) : hash_in_payload(self, target);
}

}  // namespace hashing

VMKIT_DECL std::int32_t try_identity_hash(thread& self, object* target) noexcept {
    return static_cast<std::int32_t>(hashing::hash_of(self, target));
}

VMKIT_DECL std::int32_t identity_hash(thread& self, object* target) {
    if (const std::int32_t hash = try_identity_hash(self, target)) return hash;
    throw std::bad_alloc{};
}

}  // namespace vmkit
