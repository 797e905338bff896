#include <algorithm>

#include <vmkit/heap/gc_log.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::heap {

namespace detail {

inline const char* describe(collection_cause cause) {
    switch (cause) {
    case collection_cause::allocation: return "Allocation Failure";
    case collection_cause::explicit_request: return "System.gc()";
    case collection_cause::metadata: return "Metadata GC Threshold";
    case collection_cause::last_resort: return "Last Resort";
    case collection_cause::stress: return "Stress";
    }
    return "";
}

inline std::size_t used_by(std::span<const pool> pools) {
    std::size_t used = 0;
    for (const pool& part : pools) used += part.used;
    return used;
}

}  // namespace detail

VMKIT_DECL gc_log::gc_log(const context& heap, collection_kinds kinds, std::span<const pool> pools) : context_{heap} {
    // Monitoring libraries tell young collections from full ones by HotSpot's names, and these are its serial
    // collector's.
    if (kinds == collection_kinds::young_and_whole) statistics_.collections.push_back({.name = "Copy"});
    if (kinds != collection_kinds::none) statistics_.collections.push_back({.name = "MarkSweepCompact"});
    for (const pool& part : pools) {
        const memory_usage empty{.initial = part.capacity, .limit = &part == &pools.back() ? heap.limit() : 0};
        statistics_.pools.push_back({part.name, empty, empty, empty});
    }
    observe(pools);
    statistics_.total.initial = heap.initial_size() != 0 ? heap.initial_size() : statistics_.total.committed;
    statistics_.total.limit = heap.limit();
    statistics_.last_whole_collection = heap.started();
}

VMKIT_DECL void gc_log::observe(std::span<const pool> pools) {
    std::size_t committed = 0;
    for (std::size_t index = 0; index < pools.size(); ++index) {
        pool_statistics& entry = statistics_.pools[index];
        entry.now.used = std::min(pools[index].used, context_.limit());
        const std::size_t uncommitted = saturating_sub(context_.limit(), committed);
        entry.now.committed = std::max(std::min(pools[index].capacity, uncommitted), entry.now.used);
        entry.peak.used = std::max(entry.peak.used, entry.now.used);
        entry.peak.committed = std::max(entry.peak.committed, entry.now.committed);
        committed += entry.now.committed;
    }
    statistics_.total.used = std::min(detail::used_by(pools), context_.limit());
    statistics_.total.committed = std::min(committed, context_.limit());
}

VMKIT_DECL std::vector<memory_usage> gc_log::usages() const {
    std::vector<memory_usage> each;
    for (const pool_statistics& entry : statistics_.pools) each.push_back(entry.now);
    return each;
}

VMKIT_DECL collection_record gc_log::record(const cycle& finished, std::span<const pool> before,
                                            std::span<const pool> after) {
    const clock::time_point now = clock::now();
    observe(before);
    const std::vector<memory_usage> usages_before = usages();
    observe(after);
    for (pool_statistics& entry : statistics_.pools) entry.after_last_collection = entry.now;
    collection_statistics& kind = finished.is_whole ? statistics_.collections.back() : statistics_.collections.front();
    kind.count += 1;
    kind.time += now - finished.started;
    if (finished.is_whole) statistics_.last_whole_collection = now;

    return {.kind = kind.name,
            .number = kind.count,
            .is_whole = finished.is_whole,
            .cause = detail::describe(finished.cause),
            .threads = finished.threads,
            .started = finished.started,
            .ended = now,
            .before = usages_before,
            .after = usages(),
            .cycle_number = finished.number,
            .promoted = finished.promoted,
            .ages = finished.ages};
}

VMKIT_DECL heap_statistics gc_log::statistics(std::span<const pool> now) {
    observe(now);
    return statistics_;
}

VMKIT_DECL void gc_log::reset_peak(std::string_view pool_name, std::span<const pool> now) {
    observe(now);
    for (pool_statistics& entry : statistics_.pools) {
        if (entry.name == pool_name) entry.peak = entry.now;
    }
}

}  // namespace vmkit::heap
