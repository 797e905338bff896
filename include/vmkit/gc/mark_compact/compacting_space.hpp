#pragma once

#include <vmkit/gc/mark_compact/compaction.hpp>
#include <vmkit/heap/bump_space.hpp>
#include <vmkit/heap/context.hpp>

namespace vmkit::gc {

/// A `heap::tenured_space` that allocates by bumping a pointer and collects by `compaction`.
template <class Layout>
class compacting_space {
public:
    static constexpr std::size_t largest_object = 128 * kibibyte;
    static constexpr double most_footprint_per_byte = 1;

    compacting_space(const heap::context& context, address_range range, heap::object_map<Layout>& map)
        : space_{range}, map_{map}, tables_{range}, is_stressed_{context.settings().stress_gc} {}

    address_range take(std::size_t least, std::size_t most) { return space_.take(least, most); }

    [[gnu::always_inline]] address place(std::size_t size) {
        const address start = space_.bump(size);
        map_.starts.set(start);
        return start;
    }

    void collect(const heap::cycle& cycle) {
        const address_range before = extent();
        compaction<Layout> slide{cycle, map_, tables_, before};
        if (is_stressed_) {
            // Objects would stay where the last collection packed them, so each cycle starts them at another place.
            space_.reset(slide.run_displaced((cycle.number % 61 + 1) * object_alignment));
            heap::poison({before.begin, space_.occupied().begin});
            heap::poison({extent().end, std::max(extent().end, before.end)});
        } else {
            space_.reset(slide.run(cycle.must_free_all() ? 0 : before.size() / 64));
        }
        map_.starts.release({align_up(extent().end, heap::bitmap::span), align_up(before.end, heap::bitmap::span)});
    }

    void trim(std::size_t bytes) {
        space_.set_capacity(bytes);
        space_.trim();
        space_.set_capacity(space_.range().size());
    }

    std::size_t used() const { return space_.used(); }
    std::size_t footprint() const { return space_.used(); }
    address_range extent() const { return {space_.range().begin, space_.occupied().end}; }
    bool contains(address where) const { return space_.occupied().contains(where); }

private:
    heap::bump_space space_;
    heap::object_map<Layout>& map_;
    compaction_tables<Layout> tables_;
    bool is_stressed_;
};

}  // namespace vmkit::gc
