#pragma once

#include <chrono>

#include <vmkit/heap/trace_work.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>

namespace vmkit::heap {

using clock = std::chrono::steady_clock;

/// Which collections a collector has.
enum class collection_kinds : std::uint8_t { none, whole, young_and_whole };

/// One collection, while the world stands still.
struct cycle {
    heap_host& host;
    collection_cause cause;
    /// False if collecting the young generation may be enough. A collector that does more sets it.
    bool is_whole;
    /// The size of the allocation that waits for this collection, or 0.
    std::size_t wanted;
    /// A soft reference that was not read for longer than this is cleared. Negative clears them all.
    std::chrono::milliseconds soft_lifetime;
    /// Counts collections from 0.
    std::uint64_t number;
    /// How many threads may work on it.
    unsigned threads;
    /// For one thread. It is mapped beforehand, so that tracing needs nothing of the system.
    const trace_storage& work_storage;
    /// Whether native code points into objects for which `is_immovable` holds. If not, even those may move.
    bool has_pins;
    /// A collector sets it if it could have made more room but for the pins.
    bool is_hindered_by_pins = false;
    clock::time_point started = clock::now();
    /// For observers. A collector with generations fills them in.
    std::size_t promoted = 0;
    std::optional<survivor_ages> ages{};

    /// A last-ditch collection, or one that the program asked for: it frees all that it can, whatever that costs.
    bool must_free_all() const {
        return cause == collection_cause::last_resort || cause == collection_cause::explicit_request;
    }

    /// For a collector that moves objects after it has traced them: passes every root, weak ones too, through `moved`.
    void update_roots(survivor_lookup moved) const {
        host.visit_roots(root_scope::everything, {}, [moved](root_cell& root) { root = moved(root); });
        host.sweep_weak_roots(root_scope::everything, {}, moved);
    }
};

}  // namespace vmkit::heap
