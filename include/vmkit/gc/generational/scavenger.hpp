#pragma once

#include <vmkit/gc/generational/nursery.hpp>
#include <vmkit/heap/forwarding.hpp>
#include <vmkit/heap/object_map.hpp>
#include <vmkit/heap/tracer.hpp>

namespace vmkit::gc {

/// The `heap::trace_strategy` of a young collection. It copies each young object that it reaches: to the survivor
/// space, one collection older, or to the old space if it is old enough or there is no room.
template <class Layout, class OldSpace, class Barrier>
struct scavenger : heap::basic_strategy {
    address_range from;
    address young_begin;
    unsigned tenuring_threshold;
    heap::bump_space& survivors;
    nursery::age_table& ages;
    OldSpace& old;
    heap::large_objects& large;
    Barrier& barrier;

    [[gnu::always_inline]] object* reach(object* target, heap::grey_objects& grey) const {
        if (!from.contains(address_of(target))) {
            if (large.extent().contains(address_of(target)) && large.mark(target)) grey.push(target);
            return target;
        }
        if (object* copied = heap::forwarded_to(target)) return copied;

        const object_shape& shape = Layout::format.shape_of(target);
        object* const copied = copy(target, Layout::format.size_of(target, shape));
        if (shape.kind != shape_kind::primitive_array) grey.push(copied);
        return copied;
    }

    object* survivor(object* target) const {
        if (from.contains(address_of(target))) return heap::forwarded_to(target);
        return large.extent().contains(address_of(target)) && !large.is_marked(target) ? nullptr : target;
    }

    [[gnu::always_inline]] void visited(address slot, object* target) const {
        if (slot < young_begin && address_of(target) >= young_begin) barrier.remember(slot);
    }

    [[gnu::always_inline]] object* copy(object* original, std::size_t size) const {
        const std::uint32_t word = original->status_word.load(std::memory_order_relaxed);
        const unsigned age = (word >> status::collector_shift) & nursery::oldest_age;
        if (age >= tenuring_threshold || size > survivors.available()) {
            ages[nursery::promoted] += size;
            return heap::evacuate(original, old.place(size), size);
        }
        object* const copied = heap::evacuate(original, survivors.bump(size), size);
        const unsigned older = age < nursery::oldest_age ? 1 : 0;
        copied->status_word.store(word + (older << status::collector_shift), std::memory_order_relaxed);
        ages[age + older] += size;
        return copied;
    }
};

/// Makes roots of what a barrier drains.
template <class Layout, class Tracer>
struct remembered_roots {
    Tracer& tracer;
    const heap::object_map<Layout>& old;
    std::uint32_t referent_offset;

    void operator()(address_range slots) const {
        old.for_each_slot_in(slots, referent_offset, [this](address slot) { tracer.visit(slot); });
    }

    /// A large object that is unmarked is young. It may be dead, and otherwise the trace will scan all of it.
    void operator()(address slot) const {
        if (!old.is_large(slot) || old.is_marked(old.large.object_at(slot))) tracer.visit(slot);
    }
};

}  // namespace vmkit::gc
