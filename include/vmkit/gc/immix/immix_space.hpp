#pragma once

#include <vmkit/gc/immix/blocks.hpp>
#include <vmkit/gc/mark_compact/compaction.hpp>
#include <vmkit/heap/context.hpp>
#include <vmkit/heap/forwarding.hpp>
#include <vmkit/heap/object_map.hpp>
#include <vmkit/heap/tenured_heap.hpp>
#include <vmkit/heap/tracer.hpp>

namespace vmkit::gc {

/// A `heap::tenured_space` of `immix_blocks`. An object may span lines, but is never allocated across blocks.
/// When evacuation will not free enough, the space falls back on a sliding `compaction`.
template <class Layout>
class immix_space {
public:
    static constexpr std::size_t largest_object = immix_blocks::block_size;

    immix_space(const heap::context& context, address_range range, heap::object_map<Layout>& map)
        : context_{context}, blocks_{range}, map_{map}, tables_{range}, is_stressed_{context.settings().stress_gc} {}

    [[gnu::always_inline]] address_range take(std::size_t least, std::size_t most) {
        address_range& source = least <= hole_.size() ? hole_ : refill(least);
        const address begin = source.begin;
        source.begin += std::min(most, source.size());
        used_ += source.begin - begin;
        return {begin, source.begin};
    }

    [[gnu::always_inline]] address place(std::size_t size) {
        const address start = take(size, size).begin;
        map_.starts.set(start);
        return start;
    }

    void collect(const heap::cycle& cycle) {
        hole_ = overflow_ = {};
        if (cycle.cause == collection_cause::last_resort || is_cramped()) {
            blocks_.mark_packed(compaction<Layout>{cycle, map_, tables_, extent()}.run_releasing());
        } else {
            mark_and_evacuate(cycle);
        }
        used_ = blocks_.sweep(is_stressed_);
    }

    void trim(std::size_t bytes) { blocks_.trim(bytes - used_); }

    std::size_t used() const { return used_; }
    std::size_t footprint() const { return blocks_.footprint(); }
    address_range extent() const { return blocks_.extent(); }
    bool contains(address where) const { return blocks_.is_in_use(where); }

private:
    struct marker : heap::basic_strategy {
        static constexpr bool prefetches = true;
        immix_space& space;

        [[gnu::always_inline]] object* reach(object* target, heap::grey_objects& grey) const {
            if (object* reached = survivor(target)) return reached;
            if (may_move(target)) target = space.try_to_evacuate(target);
            space.map_.mark(target);
            grey.push(target);
            return target;
        }
        object* survivor(object* target) const {
            if (space.map_.is_marked(target)) return target;
            return may_move(target) ? heap::forwarded_to(target) : nullptr;
        }
        [[gnu::always_inline]] void scanning(object* live) const {
            const address begin = address_of(live);
            if (!space.map_.is_large(begin)) space.blocks_.mark({begin, begin + heap::size_of<Layout>(live)});
        }
        bool may_move(const object* target) const { return space.blocks_.is_evacuating(address_of(target)); }
    };

    /// Whether a few high blocks keep the large objects from addresses that the free blocks below could give them.
    bool is_cramped() const { return map_.large.extent().begin - extent().end < (extent().size() - footprint()) / 2; }

    void mark_and_evacuate(const heap::cycle& cycle) {
        // Copies need memory before their originals are freed, so only a small share of the space moves at a time.
        const std::size_t spare = heap::memory_beside(context_, footprint(), map_.large) / 2;
        const std::size_t share = std::min(footprint() / (cycle.must_free_all() ? 8 : 32), spare);
        const std::size_t sparse = immix_blocks::block_size / 8 * (cycle.must_free_all() ? 7 : 4);
        copy_budget_ = is_stressed_ ? 2 * footprint() : share + immix_blocks::block_size;
        blocks_.begin_collection(sparse, copy_budget_, is_stressed_);
        heap::trace<Layout>(cycle, marker{{}, *this});
        overflow_ = {};
    }

    /// A small object goes to the next hole. One larger than a line goes to a block set aside for such, rather than
    /// skip holes until one is large enough.
    [[gnu::noinline]] address_range& refill(std::size_t least) {
        if (least <= immix_blocks::line_size) return hole_ = blocks_.next_hole();
        if (least > overflow_.size()) overflow_ = blocks_.next_free_block();
        return overflow_;
    }

    /// Opportunistic: once the budget is spent, objects are marked where they are.
    object* try_to_evacuate(object* target) {
        const std::size_t size = heap::size_of<Layout>(target);
        if (size > overflow_.size()) {
            const bool has_addresses = !map_.is_large(blocks_.extent().end + 2 * immix_blocks::block_size);
            if (copy_budget_ < immix_blocks::block_size || !has_addresses) return target;
            copy_budget_ -= immix_blocks::block_size;
            overflow_ = blocks_.next_free_block();
        }
        return heap::evacuate(target, std::exchange(overflow_.begin, overflow_.begin + size), size);
    }

    const heap::context& context_;
    immix_blocks blocks_;
    heap::object_map<Layout>& map_;
    compaction_tables<Layout> tables_;
    address_range hole_;
    address_range overflow_;
    std::size_t used_ = 0;
    std::size_t copy_budget_ = 0;
    bool is_stressed_;
};

}  // namespace vmkit::gc
