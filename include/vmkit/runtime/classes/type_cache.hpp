#pragma once

#include <atomic>
#include <cstdint>

#include <vmkit/support/function_ref.hpp>
#include <vmkit/support/low_ptr.hpp>

namespace vmkit {

class metadata_arena;

/// One class's answers to "are you a subtype of this?" and "which method do you run for this selector?", filled as
/// they are asked. It takes the place of interface tables, which would be built for classes that never need them.
///
/// An open-addressed table that probes upwards without wrapping: it ends in an empty entry. It only grows, and
/// `entries` is stored before `mask`, so a reader that loads `mask` first stays in bounds and at worst misses.
struct type_cache {
    struct alignas(8) entry {
        /// The address of a java_class or an interface_selector; 0 if empty.
        std::uint32_t key;
        /// 0 or 1 for a class, the address of a method for a selector.
        std::uint32_t answer;
    };

    /// Selects a byte offset into `entries`.
    std::atomic<std::uint32_t> mask{0};
    /// Never null.
    low_ptr<std::atomic<entry>> entries;

    static constexpr std::uint32_t multiplier = 0x9E3779B1;
    static constexpr int shift = 12;
    static constexpr std::uint32_t hash(std::uint32_t key) { return (key * multiplier) >> shift; }

    /// The entry for `key`, or an empty one.
    [[gnu::always_inline]] entry find(std::uint32_t key) const {
        const std::uint32_t offset = hash(key) & mask.load(std::memory_order_acquire);
        for (auto* probe = pointer_at<std::atomic<entry>>(address_of(entries.acquire()) + offset);; ++probe) {
            const entry found = probe->load(std::memory_order_acquire);
            if (found.key == key || found.key == 0) [[likely]] {
                return found;
            }
        }
    }

    /// Adds an entry unless its key has one. Writers take turns. The table stays at most half full.
    void insert(metadata_arena& arena, entry added);
    /// Only while the world is stopped.
    void erase_if(function_ref<bool(entry)> is_dead);
};

}  // namespace vmkit
