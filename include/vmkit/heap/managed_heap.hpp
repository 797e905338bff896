#pragma once

#include <concepts>
#include <functional>

#include <vmkit/heap/coordinator.hpp>
#include <vmkit/heap/header_needs.hpp>
#include <vmkit/heap/hooks.hpp>
#include <vmkit/runtime/objects/direct_words.hpp>
#include <vmkit/support/startup_error.hpp>
#include <vmkit/support/tearing.hpp>

namespace vmkit::heap {

/// A layout and a collector, joined. The tiers inline its three fast paths; all other code calls its interface.
template <class Layout, class Gc>
class managed_heap final : public heap_interface {
public:
    using collector_type = typename Gc::template collector<Layout>;
    static constexpr object_layout object_format = Layout::format;

    /// Throws startup_error.
    managed_heap(heap_host& host, const options& settings) try
        : heap_interface{object_format},
          context_{settings, Layout::addressable},
          collector_{context_},
          coordinator_{host, context_, collector_} {
    } catch (const std::bad_alloc&) {
        throw startup_error{
            formatted("could not reserve address space for the heap's tables: lower {} or raise `ulimit -v` or `-d`",
                      option_to_lower(settings, Layout::addressable))};
    }

    template <word_machine Machine>
    [[gnu::always_inline]] static typename Machine::word load_reference(Machine& m, typename Machine::word slot) {
        if constexpr (slot_size<Layout> == 4) {
            return Layout::decode(m.load32(slot));
        } else {
            return Layout::decode(m.load64(slot));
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
    template <word_machine Machine>
    [[gnu::always_inline]] bool try_allocate(Machine& m, typename Machine::word size, typename Machine::word& result) {
        return collector_.try_allocate(m, size, result);
    }

    object* allocate(mutator& self, const object_shape& shape, std::size_t size) override {
        address memory = 0;
        // Under stress every call collects, since each is a point at which its caller must have rooted its objects.
        const bool is_local = !context_.settings().stress_gc && try_buffer(collector_, self, size, memory);
        if (!is_local) return coordinator_.allocate(self, shape, size);
        object* const fresh = pointer_at<object>(memory);
        fresh->shape = &shape;
        return fresh;
    }

    void collect(mutator& self, collection_cause cause) override { coordinator_.collect(self, cause); }
    void attach(mutator& self) override { coordinator_.attach(self); }
    void detach(mutator& self) override { coordinator_.detach(self); }

    object* load_reference(const object* holder, std::size_t offset) const override {
        return decode(__atomic_load_n(&holder->at<reference>(offset), __ATOMIC_ACQUIRE));
    }

    void store_reference(mutator& self, object* holder, std::size_t offset, object* target) override {
        direct_words m{self};
        store_reference(m, address_of(holder), address_of(holder) + offset, address_of(target));
    }

    object* compare_exchange_reference(mutator& self, object* holder, std::size_t offset, object* expected,
                                       object* desired) override {
        direct_words m{self};
        const address slot = address_of(holder) + offset;
        reference found = encode(expected);
        collector_.before_store(m, address_of(holder), slot, address_of(desired));
        if (std::atomic_ref{*pointer_at<reference>(slot)}.compare_exchange_strong(found, encode(desired))) {
            collector_.after_store(m, address_of(holder), slot, address_of(desired));
        }
        return decode(found);
    }

    void copy_references(mutator& self, const object* source, std::size_t source_offset, object* target,
                         std::size_t target_offset, std::size_t count) override {
        direct_words m{self};
        const address holder = address_of(target);
        const address from = address_of(source) + source_offset;
        const address_range to{holder + target_offset, holder + target_offset + count * slot_size<Layout>};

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
    void withhold_buffers() { coordinator_.withhold_buffers(); }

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
                        has_member<Gc, hooks::after_store_name>),
                  "vmkit: nothing calls the fast paths of a gc policy; move them into its `collector<Layout>`");

    static reference encode(const object* target) { return static_cast<reference>(Layout::encode(address_of(target))); }
    static object* decode(reference stored) { return pointer_at<object>(Layout::decode(address{stored})); }

    context context_;
    collector_type collector_;
    coordinator<Layout, collector_type> coordinator_;
};

}  // namespace vmkit::heap
