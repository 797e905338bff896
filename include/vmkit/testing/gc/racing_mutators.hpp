#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <random>
#include <string_view>
#include <thread>
#include <vector>

#include <vmkit/testing/gc/recorded_paths.hpp>
#include <vmkit/testing/report.hpp>
#include <vmkit/testing/synthetic_heap.hpp>

namespace vmkit::testing {

/// A `word_machine` that may sleep before each store, so that other threads get between a fast path's load and its
/// store even on one core.
class hesitant_words : public direct_words {
public:
    hesitant_words(mutator& self, bool hesitates) : direct_words{self}, hesitates_{hesitates} {}

    void store8(word where, word stored) const { direct_words::store8(after_pause(where), stored); }
    void store32(word where, word stored) const { direct_words::store32(after_pause(where), stored); }
    void store64(word where, word stored) const { direct_words::store64(after_pause(where), stored); }
    word compare_and_swap32(word where, word expected, word desired) const {
        return direct_words::compare_and_swap32(after_pause(where), expected, desired);
    }
    word compare_and_swap64(word where, word expected, word desired) const {
        return direct_words::compare_and_swap64(after_pause(where), expected, desired);
    }

private:
    word after_pause(word where) const {
        if (hesitates_) std::this_thread::sleep_for(std::chrono::microseconds{100});
        return where;
    }

    bool hesitates_;
};

/// Threads that come and go, allocate, and store into neighbouring slots of one old array, through the direct fast
/// paths and the recorded ones. A weak root follows what each slot should hold.
template <class Layout, class Gc>
class racing_mutators {
public:
    racing_mutators(report& laws, const options& settings) : laws_{laws}, vm_{settings} {}

    void run() {
        vm_.host.weak_roots.resize(slot_count);
        vm_.collect();
        vm_.heap.check_around_collections([this] { check_slots(); });

        vm_.host.safepoint.leave();
        std::vector<std::jthread> threads;
        threads.reserve(thread_count);
        for (unsigned index = 0; index < thread_count; ++index) threads.emplace_back([this, index] { work(index); });
        threads.clear();
        vm_.host.safepoint.enter();

        check_slots();
        if (laws_.empty()) laws_.expect(!vm_.heap.find_fault(), "the heap is sound after several threads used it");
    }

private:
    static constexpr unsigned thread_count = 4;
    static constexpr unsigned lives = 2;
    static constexpr unsigned steps_per_life = 2000;
    static constexpr std::size_t slot_count = 4096;
    static constexpr std::size_t first_word = Layout::format.elements_offset;

    void work(unsigned index) {
        std::mt19937 random{index};
        vm_.host.safepoint.enter();
        for (unsigned life = 0; life < lives; ++life) {
            mutator self;
            attach(self);
            for (unsigned step = 0; step < steps_per_life && !has_failed_; ++step) {
                const std::size_t slot = random() % (slot_count / thread_count) * thread_count + index;
                const std::size_t length = 8 + random() % (step % 4 == 0 ? 6000 : 64);
                replace(self, slot, length, step % 2 == 0, step % 101 == 100);
                vm_.host.safepoint.poll();
            }
            detach(self);
        }
        vm_.host.safepoint.leave();
    }

    void attach(mutator& self) {
        const std::lock_guard turn{mutex_};
        vm_.host.mutators.push_back(&self);
        vm_.heap.attach(self);
    }

    void detach(mutator& self) {
        const std::lock_guard turn{mutex_};
        vm_.heap.detach(self);
        std::erase(vm_.host.mutators, &self);
    }

    /// Puts a new array in the slot, which starts with the slot's number.
    void replace(mutator& self, std::size_t slot, std::size_t length, bool is_recorded, bool hesitates) {
        hesitant_words m{self, hesitates};
        object* const made = allocate(self, m, Layout::format.array_size(length, 0), is_recorded);
        if (made == nullptr) return;
        made->at<std::uint32_t>(Layout::format.length_offset) = static_cast<std::uint32_t>(length);
        made->at<std::uint64_t>(first_word) = slot;

        vm_.host.weak_roots[slot] = made;
        if (is_recorded) {
            paths_.store(m, table_, vm_.element(slot), made);
        } else {
            vm_.heap.store_reference(m, address_of(table_), address_of(table_) + vm_.element(slot), address_of(made));
        }
    }

    object* allocate(mutator& self, hesitant_words& m, std::size_t size, bool is_recorded) {
        const heap::allocation_origin<> origin{address_of(&vm_.bytes), size % 5};
        address memory = 0;
        if (is_recorded) {
            memory = paths_.try_allocate(m, size, origin).value_or(0);
        } else if (!vm_.heap.try_allocate(m, size, origin, memory)) {
            memory = 0;
        }
        if (memory == 0) {
            object* const made = vm_.heap.allocate(self, vm_.bytes, size, static_cast<allocation_site>(origin.site));
            return expect(made != nullptr, "allocation succeeds while little is live") ? made : nullptr;
        }
        const auto is_zero = [](std::uint8_t byte) { return byte == 0; };
        const auto* const bytes = pointer_at<const std::uint8_t>(memory);
        const std::size_t header = Layout::format.header_size;  // The collector may have filled a word there.
        if (!expect(std::all_of(bytes + header, bytes + size, is_zero), "no two threads are given the same memory")) {
            return nullptr;
        }
        Layout::format.set_shape(pointer_at<object>(memory), vm_.bytes);
        return pointer_at<object>(memory);
    }

    /// The world stands still.
    void check_slots() {
        for (std::size_t slot = 0; slot < slot_count; ++slot) {
            const object* const held = vm_.load(table_, vm_.element(slot));
            const bool is_right = held == vm_.peek(vm_.host.weak_roots[slot]) &&
                                  (held == nullptr || held->at<std::uint64_t>(first_word) == slot);
            // Left in place, a dangling pointer could crash the next collection.
            if (!expect(is_right, "what several threads store at once is kept")) {
                heap::store_slot<Layout>(address_of(table_) + vm_.element(slot), nullptr);
            }
        }
    }

    bool expect(bool holds, std::string_view law) {
        if (holds) return true;
        has_failed_ = true;
        const std::lock_guard turn{mutex_};
        return laws_.expect(false, law);
    }

    report& laws_;
    synthetic_heap<Layout, Gc> vm_;
    recorded_paths<Layout, Gc> paths_{laws_, vm_.heap};
    root_cell& table_ = vm_.root(vm_.make_array(vm_.references, slot_count));
    /// Guards the report, and the host's list of mutators from other running threads.
    std::mutex mutex_;
    std::atomic<bool> has_failed_{false};
};

}  // namespace vmkit::testing
