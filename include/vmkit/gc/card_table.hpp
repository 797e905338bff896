#pragma once

#include <cstring>

#include <vmkit/gc/barrier.hpp>
#include <vmkit/heap/side_table.hpp>

namespace vmkit::gc {

/// A `write_barrier` that sets a byte for the 512 bytes of heap around the slot, and one for the 64 KiB around those.
/// The second spares a young collection from reading the whole of the first.
///
/// Most stores are into young objects. They cost one comparison, and threads that allocate share no cache line of
/// cards.
class card_table {
public:
    static std::string name() { return "gc::card_table"; }

    explicit card_table(const generations& heap)
        : young_begin_{heap.young.begin}, cards_{heap.old}, groups_{heap.old} {}

    void attach(mutator& self) const {
        self.heap_words[young_begin_word] = young_begin_;
        self.heap_words[cards_word] = cards_.bias();
        self.heap_words[groups_word] = groups_.bias();
    }

    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] static void after_store(Machine& m, Word slot, Word /*target*/) {
        m.if_(slot < m.heap_word(young_begin_word), [&] {
            m.store8((slot >> card_shift) + m.heap_word(cards_word), m.constant(dirty));
            m.store8((slot >> group_shift) + m.heap_word(groups_word), m.constant(dirty));
        });
    }

    void after_copy(address_range slots) {
        for (address at = align_down(slots.begin, cards_.granule); at < slots.end; at += cards_.granule) remember(at);
    }

    void remember(address slot) {
        std::atomic_ref{cards_[slot]}.store(dirty, std::memory_order_relaxed);
        std::atomic_ref{groups_[slot]}.store(dirty, std::memory_order_relaxed);
    }
    bool remembers(address slot) const { return cards_[slot] == dirty && groups_[slot] == dirty; }

    template <class Visit>
    void drain(const old_extents& extents, Visit visit) {
        for (const address_range extent : extents) {
            drain_runs(groups_, extent, [&](address_range groups) { drain_runs(cards_, groups, visit); });
        }
    }

private:
    static constexpr unsigned card_shift = 9;
    static constexpr unsigned group_shift = 16;
    static constexpr std::uint8_t dirty = 1;
    static constexpr std::size_t young_begin_word = heap::buffers::first_free_word;
    static constexpr std::size_t cards_word = young_begin_word + 1;
    static constexpr std::size_t groups_word = young_begin_word + 2;

    /// Cleans each run of dirty entries, and then visits the part of `range` that it stands for.
    template <unsigned Shift, class Visit>
    static void drain_runs(heap::side_table<std::uint8_t, Shift>& table, address_range range, Visit visit) {
        if (range.size() == 0) return;
        const auto covered_from = [&](const std::uint8_t* entry) {
            return (address_of(entry) - table.bias()) << Shift;
        };
        std::uint8_t* const end = &table[range.end - 1] + 1;
        for (std::uint8_t* entry = &table[range.begin];;) {
            entry = static_cast<std::uint8_t*>(std::memchr(entry, dirty, static_cast<std::size_t>(end - entry)));
            if (entry == nullptr) return;
            const address begin = std::max(covered_from(entry), range.begin);
            while (entry != end && *entry == dirty) *entry++ = 0;
            visit(address_range{begin, std::min(covered_from(entry), range.end)});
        }
    }

    address young_begin_;
    heap::side_table<std::uint8_t, card_shift> cards_;
    heap::side_table<std::uint8_t, group_shift> groups_;
};
static_assert(write_barrier<card_table>);

}  // namespace vmkit::gc
