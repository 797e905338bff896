#pragma once

#include <string_view>

#include <vmkit/heap/buffers.hpp>
#include <vmkit/heap/context.hpp>
#include <vmkit/heap/cycle.hpp>

namespace vmkit::heap {

/// A part of the heap, as the log and the management beans report it. The last of a collector's pools is where objects
/// end up, and is the one that reports the heap's limit.
struct pool {
    /// Outlives the heap.
    std::string_view name;
    std::size_t used = 0;
    /// How much it may hold before it is next collected.
    std::size_t capacity = 0;
};

/// What HotSpot calls the pool of long-lived objects. Monitoring libraries know pools by their names.
constexpr std::string_view tenured_pool_name = "Tenured Gen";

/// A base with the usual answers: TLABs, no barrier, full collections only, and any object may move.
/// A collector hides the members for which it has another. `gc::collector` explains them.
struct basic_collector {
    static constexpr collection_kinds kinds = collection_kinds::whole;

    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] static bool try_allocate(Machine& m, Word size, Word& result) {
        return buffers::try_allocate(m, size, result);
    }

    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] static void before_store(Machine&, Word /*holder*/, Word /*slot*/, Word /*target*/) {}

    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] static void after_store(Machine&, Word /*holder*/, Word /*slot*/, Word /*target*/) {}

    static bool replenish(mutator& self, std::size_t size) { return buffers::replenish(self, size); }

    static void attach(mutator&) {}
    /// Takes back what a thread holds, before a collection and when the thread ends.
    static void retire(mutator& self) { buffers::retire(self); }

    static bool is_immovable(address /*instance*/) { return false; }
    static bool remembers(address /*slot*/, address /*target*/) { return true; }
};

}  // namespace vmkit::heap
