#pragma once

#include <concepts>
#include <string>
#include <vector>

#include <vmkit/heap/allocation_origin.hpp>
#include <vmkit/heap/basic_collector.hpp>
#include <vmkit/heap/header_needs.hpp>
#include <vmkit/runtime/objects/direct_words.hpp>

namespace vmkit::gc {

struct axis {};

/// Decides where objects lie, how they are allocated, what a reference load or store does, and how garbage is found.
/// `needs` is what it uses of an object's header. The work is done by `Gc::collector<Layout>`, a `gc::collector`.
template <class Gc>
concept policy = std::default_initializable<Gc> && std::same_as<typename Gc::axis, axis> && requires {
    { Gc::name() } -> std::same_as<std::string>;
    { Gc::needs } -> std::convertible_to<heap::header_needs>;
};

/// `heap::basic_collector` has a default for each member of the second group.
///
/// The fast paths (`try_allocate`, `before_store`, `after_store`) are templates over a `word_machine`, and any number
/// of threads run them, and `replenish`, at once. Everything else is called by one thread at a time.
///
/// - `try_allocate` yields zeroed, aligned memory that overlaps no live object, or answers false.
/// - After false, `replenish` may answer true: it has prepared what the thread holds, and a second try is worthwhile.
/// - `allocate` is the slow path. It never collects: an empty grant asks for a collection.
/// - `collect` runs while the world stands still, after `retire` for each mutator. Whatever the roots reach keeps its
///   contents and its status word, but for the collector's bits. A last-ditch or explicit one frees all else, and then
///   `allocate` grants `cycle.wanted` bytes if `room()` has them. A collector may make a young collection a full one.
/// - `room()` is how much more it could hold before it passed the heap's limit.
/// - `contains` holds for every object, and `is_immovable` for those that stay put in every cycle that `has_pins`.
///   Once it holds for an object, it always does.
/// - `before_store` and `after_store` surround every reference store, with no safepoint between the three.
///   `remembers` tells the heap verifier whether they have done their work for a slot.
///   A collector may add `after_copy(mutator&, object* holder, address_range slots)` to stand for the
///   `after_store` of its own class on each of them.
///
/// To learn an allocation's class and site, a collector takes a `heap::allocation_origin` in any of these:
/// - `try_allocate(m, size, origin, result)` and `allocate(self, size, origin)`, in place of the forms above.
/// - `after_allocate(m, fresh, origin)`, a fast path that runs once for each new object, whichever of the two found its
///   memory. It may store to the header's spare word and to the collector's own memory, and has no `check`.
///
/// To work between its pauses, a collector may add load barriers. The program then holds only what they return, what it
/// has allocated, and what strong roots held at the end of the last pause. So each pause that changes what a barrier
/// would return also updates those roots.
/// - `after_load(m, slot, target)` is a fast path that follows every load of a reference, with no safepoint between the
///   two. It returns the same object, at the address that the program is to use. `target` may be null, or what a
///   barrier has just returned.
/// - `after_weak_load(m, slot, target)` takes its place for a Reference's referent and, with a `slot` of 0, for a weak
///   root. It returns null, or an object that it keeps alive.
/// - `peek(object*) const` gives what they would return if they had nothing to do: where the object is now. It keeps
///   nothing alive and moves nothing. Any thread calls it, for `refersTo` and for the heap verifier.
///
/// `testing::check_gc` tests these laws.
template <class Collector>
concept collector =
    std::constructible_from<Collector, heap::context&> &&
    requires(Collector& c, const Collector& view, mutator& self, heap::cycle& cycle, std::size_t size, address word) {
        requires heap::has_allocate_by_origin<Collector> || requires {
            { c.allocate(self, size) } -> std::same_as<heap::grant>;
        };
        c.collect(cycle);
        { view.room() } -> std::same_as<std::size_t>;
        { view.contains(word) } -> std::same_as<bool>;
        { view.pools() } -> std::same_as<std::vector<heap::pool>>;
    } && requires(Collector& c, const Collector& view, direct_words& m, mutator& self, address word) {
        { Collector::kinds } -> std::convertible_to<heap::collection_kinds>;
        requires heap::has_try_allocate_by_origin<Collector> || requires {
            { c.try_allocate(m, word, word) } -> std::same_as<bool>;
        };
        c.before_store(m, word, word, word);
        c.after_store(m, word, word, word);
        { c.replenish(self, word) } -> std::same_as<bool>;
        c.attach(self);
        c.retire(self);
        { view.is_immovable(word) } -> std::same_as<bool>;
        { view.remembers(word, word) } -> std::same_as<bool>;
    };

}  // namespace vmkit::gc
