#pragma once

#include <array>
#include <concepts>
#include <string>
#include <utility>

#include <vmkit/heap/buffers.hpp>
#include <vmkit/runtime/objects/direct_words.hpp>

namespace vmkit::gc {

/// Where a generational heap's objects may lie. It never changes.
struct generations {
    address_range old;
    /// Starts where `old` ends.
    address_range young;
    /// Large objects lie in `old`, but are young until their first collection. None lies below this.
    address lowest_young_object = 0;
};

/// The parts of the old generation that hold objects now. Each starts at a page.
using old_extents = std::array<address_range, 2>;

namespace detail {
struct any_slots {
    void operator()(address slot) const;
    void operator()(address_range slots) const;
};
}  // namespace detail

/// Remembers the slots of old objects that may point at young ones, so that a young collection reads no others.
///
/// - Any thread runs `after_store` after it has stored `target` in `slot`. It may use the heap words from
///   `heap::buffers::first_free_word` on, which `attach` sets. The collector calls `remember` for its own stores.
/// - After either, if the slot is old and its target young, `remembers(slot)` holds until the next `drain`.
///   False positives are fine.
/// - `drain` forgets everything, and calls `visit(slot)` or `visit(address_range)` to cover all that it remembered.
///   A range lies within one of the extents, and may include anything. `visit` may `remember` the slots it was given.
///
/// A barrier may add any of these:
/// - `before_store(m, slot, target)`, a fast path that runs while the slot still has its old value.
/// - `retire(mutator&)`, which takes back what a thread holds, before a collection and when the thread ends.
/// - `after_copy(address_range old_slots)`, which stands for the `after_store` of its own class on each of them. Such
///   a barrier does not hear of copies into the nursery.
template <class Barrier>
concept write_barrier = std::constructible_from<Barrier, const generations&> &&
                        requires(Barrier& barrier, direct_words& m, mutator& self, address word, old_extents extents) {
                            { Barrier::name() } -> std::same_as<std::string>;
                            barrier.attach(self);
                            barrier.after_store(m, word, word);
                            barrier.remember(word);
                            { std::as_const(barrier).remembers(word) } -> std::same_as<bool>;
                            barrier.drain(extents, detail::any_slots{});
                        };

template <class Barrier>
concept has_before_store =
    requires(Barrier& barrier, direct_words& m, address word) { barrier.before_store(m, word, word); };

template <class Barrier>
concept has_retire = requires(Barrier& barrier, mutator& self) { barrier.retire(self); };

template <class Barrier>
concept has_after_copy = requires(Barrier& barrier, address_range slots) { barrier.after_copy(slots); };

}  // namespace vmkit::gc
