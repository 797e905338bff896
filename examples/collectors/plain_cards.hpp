#pragma once

#include <vmkit/gc/barrier.hpp>
#include <vmkit/heap/side_table.hpp>

namespace example {

/// The textbook write barrier: every reference store sets one byte, with no branch, and a young collection reads the
/// bytes of the whole old generation.
///
///     using my_vm = vmkit::vm<vmkit::gc::generational<vmkit::gc::mark_compact, example::plain_cards>>;
class plain_cards {
public:
    using address = vmkit::address;

    static std::string name() { return "example::plain_cards"; }

    explicit plain_cards(const vmkit::gc::generations& heap) : cards_{{heap.old.begin, heap.young.end}} {}

    static void attach(vmkit::mutator&) {}

    /// The interpreter runs this code, and the compilers record it and inline the record.
    template <vmkit::word_machine Machine, class Word = typename Machine::word>
    void after_store(Machine& m, Word slot, Word /*target*/) const {
        m.store8((slot >> card_shift) + cards_.bias(), m.constant(1));
    }

    void remember(address slot) { cards_[slot] = true; }
    bool remembers(address slot) const { return cards_[slot]; }

    template <class Visit>
    void drain(const vmkit::gc::old_extents& extents, Visit visit) {
        for (const vmkit::address_range extent : extents) {
            for (address card = extent.begin; card < extent.end; card += card_size) {
                if (!cards_[card]) continue;
                cards_[card] = false;
                visit(vmkit::address_range{card, std::min(card + card_size, extent.end)});
            }
        }
    }

private:
    static constexpr unsigned card_shift = 9;
    static constexpr std::size_t card_size = std::size_t{1} << card_shift;

    vmkit::heap::side_table<bool, card_shift> cards_;
};
static_assert(vmkit::gc::write_barrier<plain_cards>);

}  // namespace example
