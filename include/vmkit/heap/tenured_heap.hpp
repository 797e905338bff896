#pragma once

#include <concepts>

#include <vmkit/heap/basic_collector.hpp>
#include <vmkit/heap/growth.hpp>
#include <vmkit/heap/object_map.hpp>

namespace vmkit::heap {

/// A space for objects of up to `largest_object` bytes, which grows from the low end of its range.
///
/// - `take` yields from `least` to `most` bytes for a thread's buffer. `place` yields room for one object and sets its
///   bit in the map's `starts`. Neither fails: the caller keeps the space within its range and the heap's limit.
/// - `collect` traces the whole heap and frees what is dead in the space. The map is clear when it starts, and has
///   exactly the live objects when it ends. It may grow the space meanwhile, up to the large objects.
/// - `used()` is what cannot be allocated. `footprint()` is what counts against the limit, and at least as much.
/// - `trim(bytes)` gives back the memory that it will not need until it uses more than that.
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

/// A space and the large objects, which share one range, one limit and one collection: a whole heap, or the old
/// generation of one.
template <class Layout, tenured_space<Layout> Space>
class tenured_heap {
public:
    /// Large objects do not move, so they want addresses to spare. `overdraft` is how far `space()` may be filled
    /// beyond `room()`.
    static std::size_t least_range(const context& heap, std::size_t overdraft) {
        return heap.limit() + overdraft + margin;
    }
    static std::size_t wanted_range(const context& heap, std::size_t overdraft) {
        return least_range(heap, overdraft) + 2 * heap.limit();
    }

    tenured_heap(const context& heap, address_range range, std::size_t overdraft, std::size_t initial_size)
        : context_{heap},
          gap_{overdraft + margin},
          large_range_{range.end - std::min(range.size(), 2 * heap.limit()), range.end},
          map_{range, Space::largest_object, large_range_},
          space_{heap, range, map_},
          growth_{initial_size, heap.limit()} {
        prefer_huge_pages({range.begin + 4 * huge_page_size, std::min(range.begin + heap.limit(), range.end)});
    }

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

    std::size_t room() const {
        const std::size_t footprint = space_.footprint() + map_.large.used();
        const address floor = large_floor();
        return std::min(context_.limit() - std::min(footprint, context_.limit()),
                        std::max(map_.large.extent().begin, floor) - floor);
    }

    bool contains(address where) const {
        return map_.is_large(where) ? map_.large.object_at(where) != nullptr : space_.contains(where);
    }

    grant allocate_large(std::size_t size) { return map_.large.allocate(size, large_floor()); }

    /// Nothing outside it may be live.
    void collect(const cycle& current) {
        const std::size_t before = used();
        map_.starts.clear(space_.extent());
        map_.large.clear_marks();
        space_.collect(current);

        const bool keeps_memory = !current.is_thorough() && !context_.settings().stress_gc;
        map_.large.sweep(keeps_memory ? current.wanted : 0);
        growth_.update(current, before, used());
        const std::size_t headroom = target() - std::min(used() + current.wanted, target());
        space_.trim(space_.used() + (current.is_thorough() ? 0 : headroom));
    }

    pool space_pool(std::string_view name) const {
        return {name, space_.used(), std::max(space_.footprint(), target() - std::min(map_.large.used(), target()))};
    }
    pool large_pool() const { return {"Large Objects", map_.large.used(), map_.large.used()}; }

private:
    /// For a space that takes addresses in steps.
    static constexpr std::size_t margin = mebibyte;

    address large_floor() const { return space_.extent().end + gap_; }

    const context& context_;
    std::size_t gap_;
    address_range large_range_;
    object_map<Layout> map_;
    Space space_;
    growth growth_;
};

/// The collector that has only a `tenured_heap`.
template <class Layout, tenured_space<Layout> Space>
class whole_heap_collector : public basic_collector {
public:
    explicit whole_heap_collector(context& heap)
        : heap_{heap, heap.reserve(tenured::least_range(heap, 0), tenured::wanted_range(heap, 0)), 0,
                heap.initial_size()} {}

    grant allocate(mutator& self, std::size_t size) {
        const std::size_t budget = std::min(heap_.target() - std::min(heap_.used(), heap_.target()), heap_.room());
        if (size > budget) return {};
        if (tenured::is_large_size(size)) return heap_.allocate_large(size);
        return buffers::refill(self, size, [&](std::size_t least, std::size_t most) {
            return heap_.space().take(least, std::min(most, budget));
        });
    }

    void collect(cycle& current) { heap_.collect(current); }

    std::size_t room() const { return heap_.room(); }
    bool contains(address where) const { return heap_.contains(where); }
    bool is_immovable(address instance) const { return heap_.map().is_large(instance); }
    std::vector<pool> pools() const { return {heap_.space_pool("Heap"), heap_.large_pool()}; }

private:
    using tenured = tenured_heap<Layout, Space>;
    tenured heap_;
};

}  // namespace vmkit::heap
