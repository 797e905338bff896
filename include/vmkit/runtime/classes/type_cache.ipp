#pragma once

#include <span>
#include <vector>

#include <vmkit/runtime/classes/metadata_arena.hpp>
#include <vmkit/runtime/classes/type_cache.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit {

namespace classes {

/// A view of a type_cache's storage: a count, the slots that keys hash to, and a short tail that ends in an empty
/// entry. A mask of zero stands for the single empty entry that all new caches share.
class cache_table {
public:
    using entry = type_cache::entry;

    explicit cache_table(const type_cache& cache) : first_{cache.entries}, mask_{cache.mask.load()} {}
    cache_table(metadata_arena& arena, std::size_t slots)
        : first_{arena.make_array<std::atomic<entry>>(1 + slots + tail_size).data() + 1},
          mask_{static_cast<std::uint32_t>((slots - 1) * sizeof(entry))} {}

    std::size_t slots() const { return mask_ == 0 ? 0 : mask_ / sizeof(entry) + 1; }
    std::uint32_t count() const { return mask_ == 0 ? 0 : first_[-1].load().key; }

    /// Fails if the table is half full, or if the probe would fill the last entry.
    bool place(entry added) {
        if (2 * (count() + 1) > slots()) return false;
        for (std::atomic<entry>& probe : usable().subspan((type_cache::hash(added.key) & mask_) / sizeof(entry))) {
            if (probe.load().key != 0) continue;
            probe.store(added, std::memory_order_release);
            set_count(count() + 1);
            return true;
        }
        return false;
    }

    std::vector<entry> contents() const {
        std::vector<entry> found;
        for (const std::atomic<entry>& each : usable()) {
            if (each.load().key != 0) found.push_back(each.load());
        }
        return found;
    }

    void clear() {
        for (std::atomic<entry>& each : usable()) each.store({}, std::memory_order_relaxed);
        set_count(0);
    }

    void publish_in(type_cache& cache) const {
        cache.entries.publish(first_);
        cache.mask.store(mask_, std::memory_order_release);
    }

private:
    static constexpr std::size_t tail_size = 3;

    std::span<std::atomic<entry>> usable() const { return {first_, mask_ == 0 ? 0 : slots() + tail_size - 1}; }
    void set_count(std::uint32_t count) { first_[-1].store({count, 0}, std::memory_order_relaxed); }

    std::atomic<entry>* first_;
    std::uint32_t mask_;
};

}  // namespace classes

VMKIT_DECL void type_cache::insert(metadata_arena& arena, entry added) {
    classes::cache_table table{*this};
    if (find(added.key).key != 0 || table.place(added)) return;

    std::vector<entry> kept = table.contents();
    kept.push_back(added);
    for (bool all_fit = false; !all_fit;) {
        table = {arena, table.slots() == 0 ? 4 : 2 * table.slots()};
        all_fit = true;
        for (const entry each : kept) all_fit = all_fit && table.place(each);
    }
    table.publish_in(*this);
}

VMKIT_DECL void type_cache::erase_if(function_ref<bool(entry)> is_dead) {
    classes::cache_table table{*this};
    std::vector<entry> kept = table.contents();
    if (std::erase_if(kept, is_dead) == 0) return;
    table.clear();
    for (const entry each : kept) table.place(each);  // Fewer keys never probe further than more did.
}

}  // namespace vmkit
