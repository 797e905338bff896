#pragma once

#include <vmkit/gc/card_table.hpp>
#include <vmkit/gc/generational/scavenger.hpp>
#include <vmkit/gc/mark_compact.hpp>
#include <vmkit/heap/hooks.hpp>
#include <vmkit/support/mistakes.hpp>

namespace vmkit::gc {

template <template <class> class>
struct template_of_a_layout;

template <class Old>
concept has_space = requires { typename template_of_a_layout<Old::template space>; };

template <class Barrier>
struct barrier_as_old_generation {
    static_assert(always_false<Barrier>,
                  "vmkit: the barrier is gc::generational's second argument; write "
                  "gc::generational<gc::mark_compact, BARRIER>");
};

template <class Old>
struct not_an_old_generation {
    static_assert(always_false<Old>,
                  "vmkit: this cannot be an old generation, as it has no member template `space`; use "
                  "gc::mark_compact or gc::immix");
};

template <class Barrier>
struct not_a_barrier {
    static_assert(write_barrier<Barrier>,
                  "vmkit: gc::generational's second argument is a write barrier, such as gc::card_table or "
                  "gc::remembered_set; the notes below say what this one lacks");
};

/// A `nursery` in front of the space of `Old`, which is `mark_compact`, `immix`, or any policy with a member template
/// `space` that is a `heap::tenured_space`.
///
/// Promotion cannot fail. The heap always has room for the nursery and for a copy of all that it holds, so eden shrinks
/// as the heap fills. A full collection first promotes everything, and is then simply a collection by `Old`.
template <class Old = mark_compact, class Barrier = card_table>
struct generational {
    using axis = gc::axis;
    using mistake = first_mistake<mistake_if<write_barrier<Old>, barrier_as_old_generation<Old>>,
                                  mistake_if<!has_space<Old>, not_an_old_generation<Old>>,
                                  mistake_if<!write_barrier<Barrier>, not_a_barrier<Barrier>>>;

    static std::string name() { return "gc::generational<" + Old::name() + ", " + Barrier::name() + ">"; }
    static constexpr heap::header_needs needs{.collector_bits = std::max(nursery::age_bits, Old::needs.collector_bits),
                                              .spare_word = Old::needs.spare_word};

    template <class Layout>
    class collector;
};

template <class Old, class Barrier>
template <class Layout>
class generational<Old, Barrier>::collector : public heap::basic_collector {
public:
    static constexpr heap::collection_kinds kinds = heap::collection_kinds::young_and_whole;

    explicit collector(heap::context& context) : collector{context, reserve(context)} {}

    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] void before_store(Machine& m, Word /*holder*/, Word slot, Word target) {
        if constexpr (has_before_store<Barrier>) barrier_.before_store(m, slot, target);
    }

    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] void after_store(Machine& m, Word /*holder*/, Word slot, Word target) {
        barrier_.after_store(m, slot, target);
    }

    void after_copy(mutator& self, object* /*holder*/, address_range slots) {
        if constexpr (has_after_copy<Barrier> && !heap::hooks::outgrew_after_copy<Barrier>) {
            if (!is_in_nursery(slots.begin)) barrier_.after_copy(slots);
        } else {
            direct_words m{self};
            heap::for_each_slot_of<Layout>(
                slots, [&](address slot) { barrier_.after_store(m, slot, address_of(heap::load_slot<Layout>(slot))); });
        }
    }

    void attach(mutator& self) { barrier_.attach(self); }

    void retire(mutator& self) {
        if constexpr (has_retire<Barrier>) barrier_.retire(self);
        basic_collector::retire(self);
    }

    heap::grant allocate(mutator& self, std::size_t size) {
        if (old_heap::is_large_size(size)) return allocate_large(size);
        const auto take = [this](std::size_t least, std::size_t most) { return young_.eden().take(least, most); };
        return heap::buffers::refill(self, size, take);
    }

    void collect(heap::cycle& cycle) {
        const std::size_t large_wanted = old_heap::is_large_size(cycle.wanted) ? cycle.wanted : 0;
        if (!cycle.is_whole) {
            scavenge(cycle, young_.tenuring_threshold());
            young_.adapt(cycle, old_.used());
            cycle.is_whole = is_full_collection_due(cycle, large_wanted);
        }
        if (cycle.is_whole) {
            scavenge(cycle, 0);
            young_.fit(old_.room());
            old_.collect(cycle);
            room_after_full_collection_ = room();
        }
        young_.open(cycle, old_.room(), old_.memory_for_collecting());
        limit_idle_memory();
        large_budget_ = std::max(young_.preferred_eden(), large_wanted);
    }

    std::size_t room() const { return saturating_sub(old_.room(), young_.least_room()); }
    bool contains(address where) const { return is_in_nursery(where) ? young_.contains(where) : old_.contains(where); }
    bool is_immovable(address instance) const { return old_.map().large.extent().contains(instance); }

    bool remembers(address slot, address target) const {
        return is_young(slot) || !is_young(target) || barrier_.remembers(slot);
    }

    std::vector<heap::pool> pools() const {
        return {{"Eden Space", young_.eden().used(), young_.eden().capacity()},
                {"Survivor Space", young_.survivors().used(), young_.survivors().capacity()},
                old_.as_pool()};
    }

protected:
    /// Grants one object in the old generation. It counts against the budget of large objects.
    heap::grant allocate_tenured(std::size_t size) {
        if (old_heap::is_large_size(size)) return allocate_large(size);
        if (size > large_budget_ || static_cast<double>(size) * old_heap::cost_per_byte > static_cast<double>(room()))
            return {};
        const address start = old_.space().place(size);
        charge(size);
        return {{start, start + size}};
    }

    /// A `heap::tenured_heap`.
    const auto& old_generation() const { return old_; }

private:
    static_assert(!has_member<Barrier, heap::hooks::after_load_name> &&
                      !has_member<Barrier, heap::hooks::after_weak_load_name>,
                  "vmkit: nothing calls a write barrier's load barriers; move them into a collector");
    static_assert(has_before_store<Barrier> || !has_member<Barrier, heap::hooks::before_store_name>,
                  "vmkit: a barrier's `before_store` is public, and takes (machine, slot, target)");
    static_assert(has_retire<Barrier> || !has_member<Barrier, heap::hooks::retire_name>,
                  "vmkit: a barrier's `retire` is public, and takes (mutator&)");
    static_assert(has_after_copy<Barrier> || !has_member<Barrier, heap::hooks::after_copy_name>,
                  "vmkit: a barrier's `after_copy` is public, and takes (address_range)");

    using old_space = typename Old::template space<Layout>;
    using old_heap = heap::tenured_heap<Layout, old_space>;

    static generations reserve(heap::context& context) {
        const std::size_t young_size = nursery::range_size(context);
        const address_range all =
            context.reserve(old_heap::least_range(context) + young_size, old_heap::wanted_range(context) + young_size);
        return {.old = {all.begin, all.end - young_size}, .young = {all.end - young_size, all.end}};
    }

    collector(heap::context& context, const generations& ranges)
        : young_{context, ranges.young, old_heap::cost_per_byte},
          old_{context, ranges.old, saturating_sub(context.initial_size(), young_.preferred_eden())},
          barrier_{generations{ranges.old, ranges.young, old_.large_range().begin}},
          large_budget_{young_.preferred_eden()},
          room_after_full_collection_{context.limit()},
          is_stressed_{context.settings().stress_gc} {}

    bool is_in_nursery(address where) const { return where >= young_.range().begin; }

    bool is_young(address where) const {
        if (is_in_nursery(where)) return true;
        return old_.map().is_large(where) && !old_.map().is_marked(old_.map().large.object_at(where));
    }

    /// Large objects have a budget like eden's, so that those that die young are freed by young collections.
    heap::grant allocate_large(std::size_t size) {
        if (size > std::min(large_budget_, room())) return {};
        const heap::grant granted = old_.allocate_large(size);
        if (granted) charge(size);
        return granted;
    }

    void charge(std::size_t size) {
        large_budget_ -= size;
        young_.fit(old_.room(), old_.memory_for_collecting());
        limit_idle_memory();
    }

    void limit_idle_memory() { old_.limit_idle_memory(young_.footprint(), young_.copy_reserve()); }

    bool is_full_collection_due(const heap::cycle& cycle, std::size_t large_wanted) const {
        if (is_stressed_ && cycle.number % 64 == 63) return true;
        if (old_.used() + large_wanted > old_.target()) return true;
        // Near the limit, eden is squeezed until most of what the last full collection freed is gone again.
        return room() < std::min(young_.preferred_eden(), room_after_full_collection_ / 4) + cycle.wanted;
    }

    void scavenge(heap::cycle& cycle, unsigned tenuring_threshold) {
        heap::large_objects& large = old_.map().large;
        nursery::age_table ages{};
        const scavenger<Layout, old_space, Barrier> strategy{{},
                                                             young_.from_spaces(),
                                                             young_.range().begin,
                                                             tenuring_threshold,
                                                             young_.to_space(),
                                                             ages,
                                                             old_.space(),
                                                             large,
                                                             barrier_};

        using tracer_type = heap::tracer<Layout, scavenger<Layout, old_space, Barrier>>;
        tracer_type tracer{cycle, strategy, {large.extent().begin, young_.range().end}, young_.range()};
        barrier_.drain(
            old_extents{old_.space().extent(), large.extent()},
            remembered_roots<Layout, tracer_type>{tracer, old_.map(), cycle.host.reference_layout().referent});
        tracer.run();

        large.sweep(is_stressed_ ? 0 : std::max(young_.preferred_eden(), cycle.wanted));
        young_.flip(cycle, ages);
    }

    nursery young_;
    old_heap old_;
    Barrier barrier_;
    std::size_t large_budget_;
    std::size_t room_after_full_collection_;
    bool is_stressed_;
};
static_assert(policy<generational<>>);

}  // namespace vmkit::gc
