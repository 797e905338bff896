#pragma once

#include <concepts>

#include <vmkit/heap/buffers.hpp>
#include <vmkit/runtime/objects/direct_words.hpp>

namespace vmkit::heap {

/// What an allocation makes, and where in the program. In compiled code both words are constants.
template <class Word = address>
struct allocation_origin {
    /// The address of the class's `object_shape`.
    Word shape{};
    /// An `allocation_site`.
    Word site{};
};

/// One object that a thread wants.
struct allocation_request {
    const object_shape& shape;
    std::size_t size;
    allocation_site site = no_allocation_site;

    allocation_origin<> origin() const { return {address_of(&shape), site}; }
};

template <class Collector>
concept has_try_allocate_by_origin = requires(Collector& c, direct_words& m, address word, allocation_origin<> origin) {
    { c.try_allocate(m, word, origin, word) } -> std::same_as<bool>;
};

template <class Collector>
concept has_allocate_by_origin = requires(Collector& c, mutator& self, std::size_t size, allocation_origin<> origin) {
    { c.allocate(self, size, origin) } -> std::same_as<grant>;
};

template <class Collector>
concept has_after_allocate = requires(Collector& c, direct_words& m, address fresh, allocation_origin<> origin) {
    c.after_allocate(m, fresh, origin);
};

/// The VM numbers allocation sites only for such a collector.
template <class Collector>
concept asks_for_origins =
    has_try_allocate_by_origin<Collector> || has_allocate_by_origin<Collector> || has_after_allocate<Collector>;

// These call whichever form of a member the collector has.

template <class Collector, word_machine Machine, class Word = typename Machine::word>
[[gnu::always_inline]] inline bool call_try_allocate(Collector& collector, Machine& m, Word size,
                                                     allocation_origin<Word> origin, Word& result) {
    if constexpr (has_try_allocate_by_origin<Collector>) {
        return collector.try_allocate(m, size, origin, result);
    } else {
        return collector.try_allocate(m, size, result);
    }
}

template <class Collector>
grant call_allocate(Collector& collector, mutator& self, std::size_t size, allocation_origin<> origin) {
    if constexpr (has_allocate_by_origin<Collector>) {
        return collector.allocate(self, size, origin);
    } else {
        return collector.allocate(self, size);
    }
}

}  // namespace vmkit::heap
