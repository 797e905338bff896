#pragma once

#include <concepts>

#include <vmkit/heap/trace_work.hpp>
#include <vmkit/runtime/objects/object.hpp>

namespace vmkit::heap {

/// What a collector does to each object that a trace reaches: mark it, copy it, or leave it alone.
///
/// `reach` returns the object's new address, and pushes that the first time. `survivor` returns the same address if the
/// object was reached or is not being collected, and otherwise null. Both accept a new address, and return it.
/// `basic_strategy` has defaults for the rest.
///
/// A strategy may add `shared()`, which returns a twin that several threads can use at once. A long trace then does.
template <class Strategy>
concept trace_strategy = requires(Strategy& strategy, object* target, grey_objects& grey, address slot) {
    { strategy.reach(target, grey) } -> std::same_as<object*>;
    { strategy.survivor(target) } -> std::same_as<object*>;
    strategy.scanning(target);
    strategy.visited(slot, target);
    { Strategy::prefetches } -> std::convertible_to<bool>;
};

struct basic_strategy {
    /// Worth setting if `reach` does not read the object, which is then not in the cache when its turn comes.
    static constexpr bool prefetches = false;
    /// Hears once of each object that was pushed.
    static void scanning(object*) {}
    /// Hears of each slot of a live object that is not null, with what it holds now.
    static void visited(address /*slot*/, object* /*target*/) {}
};

}  // namespace vmkit::heap
