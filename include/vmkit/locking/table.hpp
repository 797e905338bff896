#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <unordered_set>

#include <vmkit/locking/concept.hpp>

namespace vmkit::locking {

/// Locks in a hash table by address, with no bit of the header. A slot names the one object of its own that is held.
/// When two want it, it becomes `crowded`, and a set under a mutex lists its held objects until there are none.
class table_locks {
public:
    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] bool try_acquire(Machine& m, Word /*self*/, Word target) {
        const Word slot = slot_of(m, target);
        const Word nothing = m.constant(empty);
        return m.check(m.load64(slot) == nothing) && m.check(m.compare_and_swap64(slot, nothing, target) == nothing);
    }

    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] bool try_release(Machine& m, Word /*self*/, Word target) {
        const Word slot = slot_of(m, target);
        return m.check(m.compare_and_swap64(slot, target, m.constant(empty)) == target);
    }

    void acquire(lock_request& request) {
        while (!try_listing(address_of(request.target()))) {
            request.allow_cancellation();
            request.sleep_if([&] {
                const std::lock_guard guard{mutex_};
                return listed_.contains(address_of(request.target()));
            });
        }
    }

    void release(mutator& /*self*/, object* target, lock_sleepers& sleepers) {
        {
            const std::lock_guard guard{mutex_};
            const std::size_t index = index_of(address_of(target));
            listed_.erase(address_of(target));
            if (--listed_counts_[index] == 0) slots_[index].store(empty);
        }
        sleepers.wake_one(target);
    }

    /// Every held object is listed afterwards, since any may have sleepers.
    void objects_moved(held_objects for_each_held) {
        for (std::atomic<address>& slot : slots_) slot.store(empty, std::memory_order_relaxed);
        listed_counts_ = {};
        listed_.clear();
        for_each_held([this](object* held) { try_listing(address_of(held)); });
    }

private:
    static constexpr std::size_t slot_count = 4096;
    static constexpr address empty = 0;
    static constexpr address crowded = 1;

    static_assert(sizeof(address) == object_alignment, "An object's low bits are its slot's offset");
    static constexpr address offset_mask = (slot_count - 1) * sizeof(address);
    static std::size_t index_of(address target) { return (target & offset_mask) / sizeof(address); }

    template <class Word>
    [[gnu::always_inline]] Word slot_of(auto& m, Word target) const {
        const Word offset = target & offset_mask;
        return offset + m.constant(address_of(slots_.data()));
    }

    /// Takes the lock, unless it is held. Either way the object is listed, so its release takes the slow path.
    bool try_listing(address target) {
        const std::lock_guard guard{mutex_};
        const std::size_t index = index_of(target);
        crowd(index);
        if (!listed_.insert(target).second) return false;
        ++listed_counts_[index];
        return true;
    }

    /// Lists the slot's occupant first, so that nothing is lost if that throws.
    void crowd(std::size_t index) {
        for (address seen = slots_[index].load(); seen != crowded;) {
            const address occupant = seen;
            if (occupant != empty) listed_.insert(occupant);
            if (slots_[index].compare_exchange_strong(seen, crowded)) {
                listed_counts_[index] = occupant != empty ? 1 : 0;
                return;
            }
            listed_.erase(occupant);
        }
    }

    std::array<std::atomic<address>, slot_count> slots_{};
    std::mutex mutex_;
    std::unordered_set<address> listed_;
    std::array<std::uint32_t, slot_count> listed_counts_{};
};

struct table {
    using axis = locking::axis;
    static std::string name() { return "locking::table"; }
    static constexpr bool needs_spare_word = false;

    template <class Layout>
    using locks = table_locks;
};
static_assert(policy<table>);

}  // namespace vmkit::locking
