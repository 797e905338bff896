#pragma once

#include <atomic>

#include <vmkit/gc/barrier.hpp>
#include <vmkit/heap/side_table.hpp>

namespace vmkit::gc {

/// A `write_barrier` that logs each old slot that is given a young target, once. A store costs more than with
/// `card_table`, and a young collection reads those slots and nothing else.
class remembered_set {
public:
    static std::string name() { return "gc::remembered_set"; }

    /// The log has room for every slot that there could be, and costs memory only as it fills.
    explicit remembered_set(const generations& heap)
        : heap_{heap}, logged_{heap.old}, storage_{heap.old.size() / smallest_slot * sizeof(address)} {}

    static void attach(mutator&) {}

    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] void after_store(Machine& m, Word slot, Word target) {
        m.if_(slot < heap_.young.begin, [&] {
            m.if_(target >= m.constant(heap_.lowest_young_object),
                  [&] { m.call(&log_slot, m.constant(address_of(this)), slot); });
        });
    }

    void remember(address slot) {
        const std::atomic_ref bits{logged_[slot]};
        if ((bits.load(std::memory_order_relaxed) & bit_of(slot)) != 0) return;
        if ((bits.fetch_or(bit_of(slot)) & bit_of(slot)) == 0) log()[count_++] = slot;
    }
    bool remembers(address slot) const { return (logged_[slot] & bit_of(slot)) != 0; }

    /// What is remembered again overwrites entries that were already read.
    template <class Visit>
    void drain(const old_extents&, Visit visit) {
        const std::size_t count = count_.exchange(0);
        for (std::size_t index = 0; index < count; ++index) {
            const address slot = log()[index];
            logged_[slot] &= ~bit_of(slot);
            visit(slot);
        }
        if (count > kept_entries) release_pages({address_of(log() + count_ + kept_entries), address_of(log() + count)});
    }

private:
    static constexpr std::size_t smallest_slot = 4;
    static constexpr std::size_t kept_entries = 32 * kibibyte;

    static void log_slot(mutator&, address set, address slot) noexcept {
        pointer_at<remembered_set>(set)->remember(slot);
    }
    static std::uint32_t bit_of(address slot) { return 1U << (slot / smallest_slot % 32); }
    address* log() const { return pointer_at<address>(storage_.range().begin); }

    generations heap_;
    heap::side_table<std::uint32_t, 7> logged_;
    mapping storage_;
    std::atomic<std::size_t> count_{0};
};
static_assert(write_barrier<remembered_set>);

}  // namespace vmkit::gc
