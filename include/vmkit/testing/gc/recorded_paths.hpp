#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <vmkit/compiler/fast_paths/paths.hpp>
#include <vmkit/heap/managed_heap.hpp>
#include <vmkit/testing/replay.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

/// A `word_machine` that lists a fast path's effects and performs none, so that two paths can start from one state.
class rehearsal : public direct_words {
public:
    explicit rehearsal(mutator& self) : direct_words{self} {}

    /// A call that was not made may have been meant to prepare an address, so nothing is read after one.
    word load8(word where) const { return has_called_ ? 0 : direct_words::load8(where); }
    word load32(word where) const { return has_called_ ? 0 : direct_words::load32(where); }
    word load64(word where) const { return has_called_ ? 0 : direct_words::load64(where); }

    void store8(word where, word stored) { effects.push_back({1, where, stored}); }
    void store32(word where, word stored) { effects.push_back({4, where, stored}); }
    void store64(word where, word stored) { effects.push_back({8, where, stored}); }
    word compare_and_swap32(word where, word expected, word desired) {
        return swap(4, load32(where), where, expected, desired);
    }
    word compare_and_swap64(word where, word expected, word desired) {
        return swap(8, load64(where), where, expected, desired);
    }
    word fetch_add32(word where, word amount) { return add(4, load32(where), where, amount); }
    word fetch_add64(word where, word amount) { return add(8, load64(where), where, amount); }
    void set_heap_word(std::size_t index, word stored) { effects.push_back({0, index, stored}); }
    void call(barrier_function slow_path, word first, word second) {
        has_called_ = true;
        effects.push_back({address_of(slow_path), first, second});
    }
    word call(word_function slow_path, word first, word second) {
        has_called_ = true;
        effects.push_back({address_of(slow_path), first, second});
        return 0;
    }

    /// A store's size, 0 for a heap word, or the function that is called; and then the two operands.
    std::vector<std::array<word, 3>> effects;

private:
    word swap(word size, word seen, word where, word expected, word desired) {
        if (seen == expected) effects.push_back({size, where, desired});
        return seen;
    }
    word add(word size, word seen, word where, word amount) {
        effects.push_back({size, where, seen + amount});
        return seen;
    }

    bool has_called_ = false;
};

/// A heap's fast paths as compiled code has them: recorded once, when the heap is new.
template <class Layout, class Gc>
class recorded_paths {
public:
    recorded_paths(report& laws, heap::managed_heap<Layout, Gc>& objects)
        : laws_{laws}, heap_{objects}, programs_{compiler::record_heap_paths(objects)} {}

    std::optional<address> try_allocate(word_machine auto& m, std::size_t size,
                                        heap::allocation_origin<> origin) const {
        return replay(programs_.allocate, m, {size, origin.shape, origin.site});
    }

    object* load(word_machine auto& m, const object* holder, std::size_t offset) const {
        return load_by(programs_.load_reference, m, holder, offset);
    }
    object* load_referent(word_machine auto& m, const object* holder, std::size_t offset) const {
        return load_by(programs_.has_weak_barrier() ? programs_.load_referent : programs_.load_reference, m, holder,
                       offset);
    }
    object* load_any(word_machine auto& m, const object* holder, std::size_t offset) const {
        return load_by(programs_.has_weak_barrier() ? programs_.load_any_reference : programs_.load_reference, m,
                       holder, offset);
    }

    void store(word_machine auto& m, object* holder, std::size_t offset, object* target) const {
        replay(programs_.store_reference, m, {address_of(holder), address_of(holder) + offset, address_of(target)});
    }

    /// These change nothing. They check that the recording would now do what the direct path would.
    void compare_load(mutator& self, const object* holder, std::size_t offset) {
        rehearsal recorded{self};
        rehearsal direct{self};
        const address loaded = heap_.load_reference(direct, address_of(holder) + offset);
        laws_.expect(address_of(load(recorded, holder, offset)) == loaded && recorded.effects == direct.effects,
                     "a recorded load does what the direct one does");
    }

    void compare_store(mutator& self, object* holder, std::size_t offset, object* target) {
        rehearsal recorded{self};
        rehearsal direct{self};
        store(recorded, holder, offset, target);
        heap_.store_reference(direct, address_of(holder), address_of(holder) + offset, address_of(target));
        laws_.expect(recorded.effects == direct.effects, "a recorded store does what the direct one does");
    }

    /// A recording may give up where the direct path would not, since the slow path then runs that.
    void compare_allocation(mutator& self, std::size_t size, heap::allocation_origin<> origin) {
        rehearsal recorded{self};
        const std::optional<address> result = try_allocate(recorded, size, origin);
        if (!result) return;
        rehearsal direct{self};
        address memory = 0;
        laws_.expect(
            heap_.try_allocate(direct, size, origin, memory) && memory == result && recorded.effects == direct.effects,
            "a recorded allocation does what the direct one does");
    }

private:
    static object* load_by(const compiler::word_program& path, word_machine auto& m, const object* holder,
                           std::size_t offset) {
        return pointer_at<object>(replay(path, m, {address_of(holder) + offset, address_of(holder)}).value_or(0));
    }

    report& laws_;
    heap::managed_heap<Layout, Gc>& heap_;
    compiler::heap_paths programs_;
};

}  // namespace vmkit::testing
