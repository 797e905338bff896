#pragma once

#include <vector>

#include <vmkit/gc/card_table.hpp>
#include <vmkit/gc/concept.hpp>
#include <vmkit/gc/generational/scavenger.hpp>
#include <vmkit/heap/growth.hpp>

namespace papers {

/// Generations without moving an object. A young collection leaves the marks of the last one in place, so a marked
/// object is an old one, and the trace stops there. A card table finds the old objects that point at young ones.
/// Threads allocate in the holes between the lines that hold marked objects.
struct sticky_marks {
    using axis = vmkit::gc::axis;
    static std::string name() { return "papers::sticky_marks"; }
    static constexpr vmkit::heap::header_needs needs{};

    template <class Layout>
    class collector;
};

template <class Layout>
class sticky_marks::collector : public vmkit::heap::basic_collector {
    using address = vmkit::address;
    using address_range = vmkit::address_range;
    using object = vmkit::object;

public:
    static constexpr auto kinds = vmkit::heap::collection_kinds::young_and_whole;

    /// Lines fill the addresses from below, and large objects from above.
    explicit collector(vmkit::heap::context& context)
        : limit_{context.limit()},
          nursery_size_{std::min(
              limit_ / 4, context.settings().young_size != 0 ? context.settings().young_size : 16 * vmkit::mebibyte)},
          range_{context.reserve(2 * limit_, 3 * limit_)},
          map_{range_, largest_small, range_},
          lines_{range_},
          cards_{{.old = range_, .young = {range_.end, range_.end}}},
          growth_{context.initial_size(), limit_} {}

    /// No address tells young from old, so every store marks its card.
    template <vmkit::word_machine Machine, class Word = typename Machine::word>
    static void after_store(Machine& m, Word /*holder*/, Word slot, Word target) {
        vmkit::gc::card_table::after_store(m, slot, target);
    }
    void attach(vmkit::mutator& self) { cards_.attach(self); }

    bool remembers(address slot, address target) const {
        return map_.is_marked(vmkit::pointer_at<object>(target)) || cards_.remembers(slot);
    }

    vmkit::heap::grant allocate(vmkit::mutator& self, std::size_t size) {
        if (size > room() || used() >= next_collection_) return {};
        if (size > largest_small) return map_.large.allocate(size, vmkit::align_up(top_, vmkit::page_size));
        return vmkit::heap::buffers::refill(self, size, [this](std::size_t least, std::size_t most) {
            return take(least, std::min(most, vmkit::align_down(room(), 8)));
        });
    }

    void collect(vmkit::heap::cycle& cycle) {
        if (!cycle.is_whole) {
            collect_young(cycle);
            cycle.is_whole = used() + cycle.wanted > growth_.target();
        }
        if (cycle.is_whole) collect_all(cycle);
        hole_ = {range_.begin, range_.begin};
        next_collection_ = used() + nursery_size_;
    }

    std::size_t room() const { return vmkit::saturating_sub(limit_, used()); }
    bool contains(address where) const { return lined().contains(where) || map_.large.object_at(where) != nullptr; }
    static bool is_immovable(address) { return true; }
    std::vector<vmkit::heap::pool> pools() const {
        return {
            {vmkit::heap::tenured_pool_name, limit_ - room(), std::min(std::max(next_collection_, used()), limit_)}};
    }

private:
    static constexpr unsigned line_shift = 8;
    static constexpr std::size_t line_size = std::size_t{1} << line_shift;
    static constexpr std::size_t largest_small = vmkit::heap::buffers::largest;

    struct marker : vmkit::heap::basic_strategy {
        static constexpr bool prefetches = true;
        collector& owner;

        object* reach(object* target, vmkit::heap::grey_objects& grey) const {
            if (owner.map_.mark(target)) grey.push(target);
            return target;
        }
        object* survivor(object* target) const { return owner.map_.is_marked(target) ? target : nullptr; }

        void scanning(object* live) const {
            const address begin = vmkit::address_of(live);
            if (!owner.map_.is_large(begin)) owner.mark_lines({begin, begin + vmkit::heap::size_of<Layout>(live)});
        }
    };

    /// The tracer takes the whole range for young, as it need only know that this trace unloads no class.
    void collect_young(const vmkit::heap::cycle& cycle) {
        using tracer = vmkit::heap::tracer<Layout, marker>;
        tracer trace{cycle, marker{{}, *this}, range_};
        const std::uint32_t referent = cycle.host.reference_layout().referent;
        cards_.drain({lined(), map_.large.extent()},
                     vmkit::gc::remembered_roots<Layout, tracer>{trace, map_, referent});
        trace.run();
        map_.large.sweep(0);
        allocated_bytes_ = 0;
    }

    void collect_all(const vmkit::heap::cycle& cycle) {
        const std::size_t before = used();
        cards_.drain({lined(), map_.large.extent()}, [](address_range) {});
        map_.starts.clear(lined());
        map_.large.clear_marks();
        lines_.clear(lined());
        marked_bytes_ = allocated_bytes_ = 0;
        vmkit::heap::trace<Layout>(cycle, marker{{}, *this});
        map_.large.sweep(0);
        growth_.update(cycle, before, used());

        address_range hole = next_hole(range_.begin);
        for (; hole.end < top_; hole = next_hole(hole.end)) vmkit::release_pages(hole);
        vmkit::release_pages({hole.begin, top_});
        top_ = hole.begin;
    }

    void mark_lines(address_range live) {
        for (address line = vmkit::align_down(live.begin, line_size); line < live.end; line += line_size) {
            if (!std::exchange(lines_[line], true)) marked_bytes_ += line_size;
        }
    }

    /// The next run of free lines. The last one ends at `top_`.
    address_range next_hole(address from) const {
        while (from < top_ && lines_[from]) from += line_size;
        address end = from;
        while (end < top_ && !lines_[end]) end += line_size;
        return {from, end};
    }

    /// Holes that are too small wait for the next collection. When none is left, the lines grow.
    address_range take(std::size_t least, std::size_t most) {
        while (least > hole_.size() && hole_.end < top_) hole_ = next_hole(hole_.end);
        if (least > hole_.size()) {
            if (top_ + largest_small > map_.large.extent().begin) return {};
            hole_.end = top_ += largest_small;
        }
        const address_range taken{hole_.begin, hole_.begin + std::min(most, hole_.size())};
        hole_.begin = taken.end;
        allocated_bytes_ += taken.size();
        return taken;
    }

    address_range lined() const { return {range_.begin, top_}; }
    std::size_t used() const { return marked_bytes_ + allocated_bytes_ + map_.large.used(); }

    std::size_t limit_;
    std::size_t nursery_size_;
    address_range range_;
    vmkit::heap::object_map<Layout> map_;
    /// Whether each holds part of a marked object.
    vmkit::heap::side_table<bool, line_shift> lines_;
    vmkit::gc::card_table cards_;
    vmkit::heap::growth growth_;
    /// The end of the lines that are in use.
    address top_ = range_.begin;
    /// What is left of the hole that is being filled.
    address_range hole_{range_.begin, range_.begin};
    std::size_t marked_bytes_ = 0;
    std::size_t allocated_bytes_ = 0;
    std::size_t next_collection_ = nursery_size_;
};

}  // namespace papers
