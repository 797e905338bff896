#include <algorithm>

#include <vmkit/heap/context.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/machine_resources.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::heap {

namespace detail {

constexpr std::size_t smallest_heap = 2 * mebibyte;

inline std::size_t machine_memory(const options& settings) {
    return settings.max_ram != 0 ? settings.max_ram : usable_memory(settings.use_container_support);
}

inline std::size_t share_of(std::size_t memory, double percentage) {
    return static_cast<std::size_t>(static_cast<double>(memory) * percentage / 100);
}

/// A small machine gives a larger share, until that reaches the size which suits a small program. So does HotSpot.
inline std::size_t default_share(const options& settings) {
    constexpr std::size_t small_heap = 126 * mebibyte;
    const std::size_t memory = machine_memory(settings);
    const std::size_t small_share = share_of(memory, settings.min_ram_percentage);
    if (small_share < small_heap) return small_share;
    return std::max(share_of(memory, settings.max_ram_percentage), small_heap);
}

inline std::size_t default_heap_limit(const options& settings, address_range addressable) {
    const std::size_t share = default_share(settings);
    // A collector keeps addresses beside the heap proper: for a young generation, and between large objects.
    const std::size_t beside = std::clamp(4 * settings.young_size, addressable.size() / 5, addressable.size() / 5 * 4);
    // The heap likes to reserve over three times its limit, and takes no more than half of what may be mapped.
    const std::size_t chosen =
        std::clamp(std::min(share, mappable_size() / 8), 4 * smallest_heap, addressable.size() - beside);
    return std::max({chosen, settings.initial_heap, settings.young_size + settings.young_size / 2});
}

inline std::size_t heap_limit(const options& settings, address_range addressable) {
    const std::size_t limit = settings.max_heap != 0 ? settings.max_heap : default_heap_limit(settings, addressable);
    if (limit < smallest_heap) {
        throw startup_error{formatted("-Xmx is too small: {} bytes, and a heap needs at least 2m", limit)};
    }
    if (settings.initial_heap > limit) throw startup_error{"the initial heap size (-Xms) is above the maximum (-Xmx)"};
    // No machine has this much, and sums of such sizes cannot overflow.
    if (limit > address{1} << 46) {
        throw startup_error{formatted("a heap of {}g is larger than the address space: lower {}", limit / gibibyte,
                                      option_to_lower(settings, addressable))};
    }
    return align_up(limit, page_size);
}

inline std::size_t initial_heap_size(const options& settings, std::size_t limit) {
    if (settings.initial_heap != 0 || settings.initial_ram_percentage == 0) return settings.initial_heap;
    return std::min(align_up(share_of(machine_memory(settings), settings.initial_ram_percentage), page_size), limit);
}

inline bool is_everywhere(address_range addressable) { return addressable.end >= address{1} << 47; }

inline mapping map_within(address_range addressable, std::size_t size) {
    constexpr std::size_t step = 256 * mebibyte;
    if (is_everywhere(addressable)) return mapping::if_possible(size + huge_page_size);
    for (address where = addressable.begin; where + size <= addressable.end; where += step) {
        mapping placed = mapping::if_possible(size, MAP_FIXED_NOREPLACE, where);
        if (placed.range().begin == where) return placed;
    }
    return {};
}

}  // namespace detail

VMKIT_DECL std::string_view option_to_lower(const options& settings, address_range addressable) {
    if (settings.max_heap != 0) return settings.young_size != 0 ? "-Xmx or -Xmn" : "-Xmx";
    if (settings.initial_heap != 0 && settings.initial_heap == detail::default_heap_limit(settings, addressable))
        return "-Xms";
    return settings.young_size != 0 ? "-Xmn" : "-Xmx";
}

VMKIT_DECL context::context(const options& chosen, address_range addressable)
    : settings_{chosen},
      addressable_{addressable},
      limit_{detail::heap_limit(chosen, addressable)},
      initial_size_{detail::initial_heap_size(chosen, limit_)},
      processors_{chosen.parallel_gc_threads != 0 ? chosen.parallel_gc_threads : chosen.active_processor_count} {}

VMKIT_DECL unsigned context::threads() const {
    // Not at start-up: a short program never collects.
    if (processors_ == 0) processors_ = usable_processors(settings_.use_container_support);
    return std::min(processors_, most_threads);
}

VMKIT_DECL address_range context::reserve(std::size_t least, std::size_t wanted) {
    least = align_up(least, huge_page_size);
    const std::string heap = formatted("a heap of {}m", limit_ / mebibyte);
    const std::string_view option = option_to_lower(settings_, addressable_);
    if (least > addressable_.size()) {
        throw heap_does_not_fit{
            formatted("{} is too large for this layout's references: lower {}, or use layout::wide", heap, option)};
    }

    wanted = std::min(wanted, mappable_size() / 2);  // Threads and native code need the rest more.
    const std::size_t most = std::clamp(align_up(wanted, huge_page_size), least, addressable_.size());
    for (const std::size_t size : {most, least}) {
        memory_ = detail::map_within(addressable_, size);
        if (memory_.range().size() == 0) continue;
        const address begin = align_up(memory_.range().begin, huge_page_size);
        reserved_ = {begin, begin + size};
        return reserved_;
    }
    if (detail::is_everywhere(addressable_)) {
        throw heap_does_not_fit{
            formatted("could not reserve address space for {}: lower {}, or raise `ulimit -v` or `-d`", heap, option)};
    }
    throw heap_does_not_fit{
        formatted("could not reserve address space for {} below {}g: lower {}, raise `ulimit -v` or `-d`, or use "
                  "layout::wide, whose heap may lie anywhere",
                  heap, addressable_.end / gibibyte, option)};
}

VMKIT_DECL void prefer_huge_pages(address_range range) {
    const address begin = align_up(range.begin, huge_page_size);
    const address end = align_down(range.end, huge_page_size);
    if (begin < end) advise_huge_pages({begin, end}, true);
}

}  // namespace vmkit::heap
