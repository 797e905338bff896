#pragma once

#include <concepts>
#include <string>
#include <vector>

#include <vmkit/heap/basic_collector.hpp>
#include <vmkit/heap/header_needs.hpp>
#include <vmkit/runtime/objects/direct_words.hpp>

namespace vmkit::gc {

struct axis {};

/// Decides where objects lie, how they are allocated, what a reference store does, and how garbage is found.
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
///   contents and its status word, but for the collector's bits. After a thorough cycle nothing else takes room, and
///   `allocate` grants `cycle.wanted` bytes if `room()` has them. A collector may turn a young cycle into a whole one.
/// - `room()` is how much more it could hold before it passed the heap's limit.
/// - `contains` holds for every object, and `is_immovable` for those that stay put in every cycle that `has_pins`.
///   Once it holds for an object, it always does.
/// - `before_store` and `after_store` surround every reference store, with no safepoint between the three.
///   `remembers` tells the heap verifier whether they have done their work for a slot.
///   A collector may add `after_copy(mutator&, object* holder, address_range slots)` to stand for the
///   `after_store` of its own class on each of them.
///
/// `testing::check_gc` tests these laws.
template <class Collector>
concept collector =
    std::constructible_from<Collector, heap::context&> &&
    requires(Collector& c, const Collector& view, mutator& self, heap::cycle& cycle, std::size_t size, address word) {
        { c.allocate(self, size) } -> std::same_as<heap::grant>;
        c.collect(cycle);
        { view.room() } -> std::same_as<std::size_t>;
        { view.contains(word) } -> std::same_as<bool>;
        { view.pools() } -> std::same_as<std::vector<heap::pool>>;
    } && requires(Collector& c, const Collector& view, direct_words& m, mutator& self, address word) {
        { Collector::kinds } -> std::convertible_to<heap::collection_kinds>;
        { c.try_allocate(m, word, word) } -> std::same_as<bool>;
        c.before_store(m, word, word, word);
        c.after_store(m, word, word, word);
        { c.replenish(self, word) } -> std::same_as<bool>;
        c.attach(self);
        c.retire(self);
        { view.is_immovable(word) } -> std::same_as<bool>;
        { view.remembers(word, word) } -> std::same_as<bool>;
    };

}  // namespace vmkit::gc
