#pragma once

#include <algorithm>
#include <concepts>
#include <numeric>
#include <vector>

#include <vmkit/heap/basic_collector.hpp>
#include <vmkit/heap/growth.hpp>
#include <vmkit/heap/large_compaction.hpp>
#include <vmkit/heap/object_map.hpp>

namespace vmkit::heap {

/// A space for objects of up to `largest_object` bytes, which grows from the low end of its range.
///
/// - `take` yields from `least` to `most` bytes for a thread's TLAB. `place` yields room for one object and sets its
///   bit in the map's `starts`. Neither fails: the caller keeps the space within its range and the heap's limit.
/// - `collect` traces the whole heap and frees what is dead in the space. The map is clear when it starts, and has
///   exactly the live objects when it ends. It may grow the space meanwhile, up to the large objects.
/// - `used()` is what cannot be allocated. `footprint()` is what counts against the limit, and at least as much.
/// - `trim(bytes)` gives back the memory that it will not need until it uses more than that. It may come at any time.
/// - A space may say, as `most_footprint_per_byte`, how tightly it packs what it is given. Otherwise that is 2.
template <class Space, class Layout>
concept tenured_space = std::constructible_from<Space, const context&, address_range, object_map<Layout>&> &&
                        Space::largest_object >= buffers::largest &&
                        requires(Space& space, const Space& view, const cycle& current, std::size_t size, address at) {
                            { space.take(size, size) } -> std::same_as<address_range>;
                            { space.place(size) } -> std::same_as<address>;
                            space.collect(current);
                            space.trim(size);
                            { view.used() + view.footprint() } -> std::same_as<std::size_t>;
                            { view.extent() } -> std::same_as<address_range>;
                            { view.contains(at) } -> std::same_as<bool>;
                        };

/// The side tables (marks, cards, and those of a compaction) take one byte for about this many bytes of small objects.
constexpr std::size_t bytes_per_table_byte = 24;

/// What the heap's limit leaves beside a space of that footprint, its side tables and the large objects.
inline std::size_t memory_beside(const context& heap, std::size_t footprint, const large_objects& large) {
    return saturating_sub(heap.limit(), footprint + footprint / bytes_per_table_byte + large.used());
}

/// A space and the large objects, which share one range, one limit and one collection: a whole heap, or the old
/// generation of one. The limit bounds their resident memory, with that of their side tables.
template <class Layout, tenured_space<Layout> Space>
class tenured_heap {
public:
    static std::size_t least_range(const context& heap) { return heap.limit() + margin; }
    /// With addresses to spare, large objects hardly ever have to move.
    static std::size_t wanted_range(const context& heap) { return least_range(heap) + 2 * heap.limit(); }

    tenured_heap(const context& heap, address_range range, std::size_t initial_size)
        : context_{heap},
          large_range_{range.end - std::min(range.size(), 2 * heap.limit()), range.end},
          map_{range, Space::largest_object, large_range_},
          space_{heap, range, map_},
          growth_{initial_size, heap.limit()} {
        prefer_huge_pages({range.begin + 4 * huge_page_size, std::min(range.begin + heap.limit(), range.end)});
    }

    /// The most that one byte more in `space()` takes of `room()`.
    static constexpr double cost_per_byte = [] {
        constexpr double with_tables = 1 + 1.0 / bytes_per_table_byte;
        if constexpr (requires { Space::most_footprint_per_byte; }) {
            return Space::most_footprint_per_byte * with_tables;
        } else {
            return 2 * with_tables;
        }
    }();

    static constexpr bool is_large_size(std::size_t size) { return size > Space::largest_object; }

    Space& space() { return space_; }
    const Space& space() const { return space_; }
    object_map<Layout>& map() { return map_; }
    const object_map<Layout>& map() const { return map_; }
    /// Where large objects may ever lie.
    address_range large_range() const { return large_range_; }

    std::size_t used() const { return space_.used() + map_.large.used(); }
    /// When `used()` would pass this, it is time to collect.
    std::size_t target() const { return growth_.target(); }

    std::size_t room() const { return std::min(free_memory(), free_addresses()); }

    /// The part of the limit that is set aside for side tables, and that they take only during `collect`.
    std::size_t memory_for_collecting() const { return space_.footprint() / (2 * bytes_per_table_byte); }

    bool contains(address where) const {
        return map_.is_large(where) ? map_.large.object_at(where) != nullptr : space_.contains(where);
    }

    /// The caller then calls `limit_idle_memory`, as it has less room.
    grant allocate_large(std::size_t size) { return map_.large.allocate(size, large_floor()); }

    /// Gives back memory that is resident but free, until it is within the limit together with `elsewhere` bytes that
    /// are not its own, even if `space()` then takes `incoming` more bytes of `room()`.
    void limit_idle_memory(std::size_t elsewhere, std::size_t incoming) {
        const std::size_t allowed = saturating_sub(free_memory(), elsewhere);
        map_.large.keep_at_most(saturating_sub(allowed, incoming));
        const std::size_t for_space = saturating_sub(allowed, map_.large.kept());
        // Half, so that the next large object does not have it trimmed again.
        if (most_resident_ > space_.footprint() + for_space) trim_space(for_space / 2);
    }

    /// Nothing outside it may be live.
    void collect(cycle& current) {
        const std::size_t before = used();
        map_.starts.clear(space_.extent());
        map_.large.keep_at_most(0);
        map_.large.clear_marks();
        space_.collect(current);

        const bool keeps_memory = !current.must_free_all() && !context_.settings().stress_gc;
        map_.large.sweep(keeps_memory ? current.wanted : 0);
        growth_.update(current, before, used());
        const std::size_t headroom = std::min(saturating_sub(target(), used() + current.wanted), free_memory());
        trim_space(current.must_free_all() ? 0 : headroom);

        if (!is_fragmented(current)) return;
        current.is_hindered_by_pins = current.has_pins;
        if (!current.has_pins) compact_large_objects(current, map_, space_.extent());
    }

    pool as_pool() const {
        return {tenured_pool_name, used(), std::max(space_.footprint() + map_.large.used(), target())};
    }

private:
    /// For a space that takes addresses in steps.
    static constexpr std::size_t margin = mebibyte;

    address large_floor() const { return space_.extent().end + margin; }
    std::size_t free_addresses() const { return saturating_sub(map_.large.extent().begin, large_floor()); }
    std::size_t free_memory() const { return memory_beside(context_, space_.footprint(), map_.large); }

    void trim_space(std::size_t idle) {
        space_.trim(space_.used() + idle);
        most_resident_ = space_.footprint() + idle;
    }

    /// Whether the gaps between large objects keep much of the free memory, or what is wanted of it, from being used.
    bool is_fragmented(const cycle& current) const {
        const std::size_t memory = free_memory();
        if (map_.large.extent().size() == map_.large.used() || current.wanted > memory) return false;
        if (is_large_size(current.wanted) && !map_.large.has_room_for(current.wanted, large_floor())) return true;
        return free_addresses() < (current.must_free_all() ? memory : std::midpoint(current.wanted, memory));
    }

    const context& context_;
    address_range large_range_;
    object_map<Layout> map_;
    Space space_;
    growth growth_;
    /// The space's memory is within this or its footprint, whichever is more.
    std::size_t most_resident_ = 0;
};

/// The collector that has only a `tenured_heap`.
template <class Layout, tenured_space<Layout> Space>
class whole_heap_collector : public basic_collector {
public:
    explicit whole_heap_collector(context& heap)
        : heap_{heap, heap.reserve(tenured::least_range(heap), tenured::wanted_range(heap)), heap.initial_size()} {}

    grant allocate(mutator& self, std::size_t size) {
        const std::size_t budget = std::min(saturating_sub(heap_.target(), heap_.used()), heap_.room());
        if (size > budget) return {};
        if (tenured::is_large_size(size)) {
            const grant granted = heap_.allocate_large(size);
            heap_.limit_idle_memory(0, heap_.room());
            return granted;
        }
        return buffers::refill(self, size, [&](std::size_t least, std::size_t most) {
            return heap_.space().take(least, std::min(most, align_down(budget, object_alignment)));
        });
    }

    void collect(cycle& current) { heap_.collect(current); }

    std::size_t room() const { return heap_.room(); }
    bool contains(address where) const { return heap_.contains(where); }
    bool is_immovable(address instance) const { return heap_.map().is_large(instance); }
    std::vector<pool> pools() const { return {heap_.as_pool()}; }

private:
    using tenured = tenured_heap<Layout, Space>;
    tenured heap_;
};

}  // namespace vmkit::heap
