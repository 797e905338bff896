#pragma once

#include <cstdint>

#include <vmkit/code/word_machine.hpp>

namespace vmkit {

/// Counts how often a fast path runs, exactly and in every tier. Compiled code holds its address.
class path_counter {
public:
    path_counter() = default;
    path_counter(const path_counter&) = delete;
    path_counter& operator=(const path_counter&) = delete;

    /// This is a store, so it comes after a path's last `check`.
    template <word_machine Machine>
    [[gnu::always_inline]] void add(Machine& m, typename Machine::word amount) {
        m.fetch_add64(m.constant(address_of(&total_)), amount);
    }
    [[gnu::always_inline]] void increment(word_machine auto& m) { add(m, m.constant(1)); }

    std::uint64_t total() const { return __atomic_load_n(&total_, __ATOMIC_RELAXED); }

private:
    std::uint64_t total_ = 0;
};

}  // namespace vmkit
