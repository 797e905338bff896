#pragma once

#include <concepts>
#include <functional>

#include <vmkit/heap/coordinator.hpp>
#include <vmkit/heap/header_needs.hpp>
#include <vmkit/heap/hooks.hpp>
#include <vmkit/heap/load_barriers.hpp>
#include <vmkit/runtime/objects/direct_words.hpp>
#include <vmkit/support/startup_error.hpp>
#include <vmkit/support/tearing.hpp>

namespace vmkit::heap {

/// A layout and a collector, joined. The tiers inline its fast paths; all other code calls its interface.
template <class Layout, class Gc>
class managed_heap final : public heap_interface {
public:
    using collector_type = typename Gc::template collector<Layout>;
    static constexpr object_layout object_format = Layout::format;
    static constexpr bool has_weak_barrier = has_after_weak_load<collector_type>;

    /// Throws startup_error.
    managed_heap(heap_host& host, const options& settings) try
        : heap_interface{object_format},
          context_{settings, Layout::addressable},
          collector_{context_},
          coordinator_{host, context_, collector_} {
        if (has_after_load<collector_type>) load_barriers_ = load_barriers::one_for_all;
        if (has_weak_barrier) load_barriers_ = load_barriers::own_for_weak;
        if (asks_for_origins<collector_type>) sites_ = &context_.sites;
    } catch (const std::bad_alloc&) {
        throw startup_error{
            formatted("could not reserve address space for the heap's tables: lower {} or raise `ulimit -v` or `-d`",
                      option_to_lower(settings, Layout::addressable))};
    }

    template <word_machine Machine>
    [[gnu::always_inline]] typename Machine::word load_reference(Machine& m, typename Machine::word slot) {
        return call_after_load(collector_, m, slot, load_unbarriered(m, slot));
    }

    /// Of a java.lang.ref.Reference.
    template <word_machine Machine>
    [[gnu::always_inline]] typename Machine::word load_referent(Machine& m, typename Machine::word slot) {
        return call_after_weak_load(collector_, m, slot, load_unbarriered(m, slot));
    }

    /// For Unsafe, whose slot may be of either kind.
    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] Word load_any_reference(Machine& m, Word slot, Word holder) {
        if constexpr (has_weak_barrier) {
            const auto load = [](mutator& self, address owner, address from) noexcept -> address {
                managed_heap& heap = *pointer_at<managed_heap>(owner);
                return address_of(heap.load_reference(self, pointer_at<object>(from), heap.referent_offset_));
            };
            const Word offset = slot - holder;
            const Word referent_offset = m.load32(m.constant(address_of(&referent_offset_)));
            const Word target = m.replace_if(offset == referent_offset, load_unbarriered(m, slot),
                                             [&] { return m.call(load, m.constant(address_of(this)), holder); });
            return call_after_load(collector_, m, slot, target);
        } else {
            return load_reference(m, slot);
        }
    }

    template <word_machine Machine>
    [[gnu::always_inline]] void store_reference(Machine& m, typename Machine::word holder, typename Machine::word slot,
                                                typename Machine::word target) {
        collector_.before_store(m, holder, slot, target);
        if constexpr (slot_size<Layout> == 4) {
            m.store32(slot, Layout::encode(target));
        } else {
            m.store64(slot, Layout::encode(target));
        }
        collector_.after_store(m, holder, slot, target);
    }

    /// Zeroed memory, to which the caller gives a header. After false, the caller turns to `allocate`.
    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] bool try_allocate(Machine& m, Word size, allocation_origin<Word> origin, Word& result) {
        if (!call_try_allocate(collector_, m, size, origin, result)) return false;
        if constexpr (has_after_allocate<collector_type>) collector_.after_allocate(m, result, origin);
        return true;
    }

    object* allocate(mutator& self, const object_shape& shape, std::size_t size,
                     allocation_site site = no_allocation_site) override {
        const allocation_request wanted{shape, size, site};
        object* const fresh = find_memory(self, wanted);
        if constexpr (has_after_allocate<collector_type>) {
            direct_words m{self};
            if (fresh != nullptr) collector_.after_allocate(m, address_of(fresh), wanted.origin());
        }
        return fresh;
    }

    void collect(mutator& self, collection_cause cause) override { coordinator_.collect(self, cause); }
    void attach(mutator& self) override { coordinator_.attach(self); }
    void detach(mutator& self) override { coordinator_.detach(self); }

    object* load_reference(mutator& self, const object* holder, std::size_t offset) override {
        return pass_load_barrier(self, holder, offset, load_stored(holder, offset));
    }

    object* load_weak_root(mutator& self, object* held) override {
        direct_words m{self};
        return pointer_at<object>(call_after_weak_load(collector_, m, address{0}, address_of(held)));
    }

    object* peek_reference(const object* holder, std::size_t offset) const override {
        return call_peek(collector_, decode(load_stored(holder, offset)));
    }
    object* peek_weak_root(object* held) const override { return call_peek(collector_, held); }

    void store_reference(mutator& self, object* holder, std::size_t offset, object* target) override {
        direct_words m{self};
        store_reference(m, address_of(holder), address_of(holder) + offset, address_of(target));
    }

    object* compare_exchange_reference(mutator& self, object* holder, std::size_t offset, object* expected,
                                       object* desired) override {
        direct_words m{self};
        const address slot = address_of(holder) + offset;
        const std::atomic_ref shared{*pointer_at<reference>(slot)};
        // The slot may hold a stale address of the expected object, so the swap expects whatever the barrier was given.
        for (reference stored = shared.load();;) {
            object* const found = pass_load_barrier(self, holder, offset, stored);
            if (found != expected) return found;
            collector_.before_store(m, address_of(holder), slot, address_of(desired));
            if (shared.compare_exchange_strong(stored, encode(desired))) break;
        }
        collector_.after_store(m, address_of(holder), slot, address_of(desired));
        return expected;
    }

    void copy_references(mutator& self, const object* source, std::size_t source_offset, object* target,
                         std::size_t target_offset, std::size_t count) override {
        direct_words m{self};
        const address holder = address_of(target);
        const address from = address_of(source) + source_offset;
        const address_range to{holder + target_offset, holder + target_offset + count * slot_size<Layout>};
        if constexpr (has_after_load<collector_type>) return copy_one_by_one(m, from, holder, to);

        for_each_slot_of<Layout>(to, [&](address slot) {
            collector_.before_store(m, holder, slot, address_of(load_slot<Layout>(from + (slot - to.begin))));
        });
        copy_without_tearing(from, to.begin, to.size());
        constexpr bool has_after_copy = requires { collector_.after_copy(self, target, to); };
        static_assert(
            has_after_copy || !has_member<collector_type, hooks::after_copy_name>,
            "vmkit: a collector's `after_copy` is public, and takes (mutator&, object* holder, address_range)");
        if constexpr (has_after_copy && !hooks::outgrew_after_copy<collector_type>) {
            collector_.after_copy(self, target, to);
        } else {
            for_each_slot_of<Layout>(to, [&](address slot) {
                collector_.after_store(m, holder, slot, address_of(load_slot<Layout>(slot)));
            });
        }
    }

    bool is_immovable(const object* candidate) const override { return coordinator_.is_immovable(candidate); }
    std::uint64_t bytes_allocated_by(const mutator& measured) const override {
        return coordinator_.bytes_allocated_by(measured);
    }
    heap_statistics statistics() const override { return coordinator_.statistics(); }
    void reset_peak(std::string_view pool_name) override { coordinator_.reset_peak(pool_name); }

    /// Sends every allocation of every tier to `allocate`. Call it before the first thread attaches.
    void withhold_tlabs() { coordinator_.withhold_tlabs(); }

    /// Runs `check` before and after each collection, while the world stands still.
    void check_around_collections(std::function<void()> check) {
        coordinator_.check_around_collections(std::move(check));
    }

    /// What -XX:+VerifyHeap would report now, if anything. The world must stand still.
    std::optional<std::string> find_fault() const { return coordinator_.find_fault(); }

private:
    using reference = typename Layout::reference;

    static_assert(std::derived_from<collector_type, Gc> ||
                      !(has_member<Gc, hooks::try_allocate_name> || has_member<Gc, hooks::before_store_name> ||
                        has_member<Gc, hooks::after_store_name> || has_member<Gc, hooks::after_allocate_name> ||
                        has_member<Gc, hooks::after_load_name> || has_member<Gc, hooks::after_weak_load_name>),
                  "vmkit: nothing calls the fast paths of a gc policy; move them into its `collector<Layout>`");
    static_assert(has_after_allocate<collector_type> || !has_member<collector_type, hooks::after_allocate_name>,
                  "vmkit: a collector's `after_allocate` is public, and takes (machine, fresh, allocation_origin)");
    static_assert(has_after_load<collector_type> || !has_member<collector_type, hooks::after_load_name>,
                  "vmkit: a collector's `after_load` is public, takes (machine, slot, target), and returns a word");
    static_assert(
        has_weak_barrier || !has_member<collector_type, hooks::after_weak_load_name>,
        "vmkit: a collector's `after_weak_load` is public, takes (machine, slot, target), and returns a word");
    static_assert(has_peek<collector_type> || !has_member<collector_type, hooks::peek_name>,
                  "vmkit: a collector's `peek` is public and const, and takes and returns an object*");

    [[gnu::always_inline]] object* find_memory(mutator& self, const allocation_request& wanted) {
        address memory = 0;
        // Under stress every call collects, since each is a point at which its caller must have rooted its objects.
        const bool is_local = !context_.settings().stress_gc && try_buffer(collector_, self, wanted, memory);
        if (!is_local) return coordinator_.allocate(self, wanted);
        object* const fresh = pointer_at<object>(memory);
        Layout::format.set_shape(fresh, wanted.shape);
        return fresh;
    }

    template <word_machine Machine>
    [[gnu::always_inline]] static typename Machine::word load_unbarriered(Machine& m, typename Machine::word slot) {
        if constexpr (slot_size<Layout> == 4) {
            return Layout::decode(m.load32(slot));
        } else {
            return Layout::decode(m.load64(slot));
        }
    }

    static reference load_stored(const object* holder, std::size_t offset) {
        return __atomic_load_n(&holder->at<reference>(offset), __ATOMIC_ACQUIRE);
    }

    object* pass_load_barrier(mutator& self, const object* holder, std::size_t offset, reference stored) {
        direct_words m{self};
        const address slot = address_of(holder) + offset;
        const address target = address_of(decode(stored));
        const bool is_weak =
            has_weak_barrier && offset == referent_offset_ && Layout::format.shape_of(holder).is_reference();
        return pointer_at<object>(is_weak ? call_after_weak_load(collector_, m, slot, target)
                                          : call_after_load(collector_, m, slot, target));
    }

    /// Backwards if the source lies lower, as the two may overlap.
    void copy_one_by_one(direct_words& m, address from, address holder, address_range to) {
        for (std::size_t done = 0; done < to.size(); done += slot_size<Layout>) {
            const std::size_t offset = from < to.begin ? to.size() - slot_size<Layout> - done : done;
            store_reference(m, holder, to.begin + offset, load_reference(m, from + offset));
        }
    }

    static reference encode(const object* target) { return static_cast<reference>(Layout::encode(address_of(target))); }
    static object* decode(reference stored) { return pointer_at<object>(Layout::decode(address{stored})); }

    context context_;
    collector_type collector_;
    coordinator<Layout, collector_type> coordinator_;
};

}  // namespace vmkit::heap
