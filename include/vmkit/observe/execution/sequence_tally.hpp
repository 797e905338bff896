#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include <vmkit/runtime/events.hpp>

namespace vmkit::observe {

/// Counts each instruction together with the two that led straight to it. One thread adds, and any may read.
class sequence_tally {
public:
    /// In place of an opcode: a branch or a call led here.
    static constexpr std::size_t nothing = 256;

    /// Returns whether this is the first of its sequence.
    bool add(const events::instruction& ran) {
        if (ran.place != next_place_) second_last_ = last_ = nothing;
        std::atomic<std::uint64_t>& count = counts_[second_last_][last_].cells[ran.opcode];
        const std::uint64_t before = count.load(std::memory_order_relaxed);
        count.store(before + 1, std::memory_order_relaxed);
        second_last_ = last_;
        last_ = ran.opcode;
        next_place_ = ran.place + ran.size;
        return before == 0;
    }

    /// For when another thread takes it over.
    void end_sequence() { next_place_ = 0; }

    /// Calls `visit(first, second, third, count)` for each sequence that ran. The first two may be `nothing`.
    template <class Visit>
    void for_each(Visit visit) const {
        counts_.for_each([&](std::size_t first, const sparse<row>& rows) {
            rows.for_each([&](std::size_t second, const row& counts) {
                for (std::size_t third = 0; third < counts.cells.size(); ++third) {
                    const std::uint64_t count = counts.cells[third].load(std::memory_order_relaxed);
                    if (count != 0) visit(first, second, third, count);
                }
            });
        });
    }

private:
    /// An element for each opcode, made on first use.
    template <class Element>
    class sparse {
    public:
        sparse() = default;
        sparse(const sparse&) = delete;
        sparse& operator=(const sparse&) = delete;
        ~sparse() {
            for (const std::atomic<Element*>& each : elements_) delete each.load();
        }

        Element& operator[](std::size_t index) {
            if (elements_[index].load(std::memory_order_relaxed) == nullptr) elements_[index].store(new Element{});
            return *elements_[index].load(std::memory_order_relaxed);
        }

        void for_each(auto visit) const {
            for (std::size_t index = 0; index < elements_.size(); ++index) {
                if (const Element* const made = elements_[index].load()) visit(index, *made);
            }
        }

    private:
        std::array<std::atomic<Element*>, nothing + 1> elements_{};
    };

    struct row {
        std::array<std::atomic<std::uint64_t>, nothing> cells{};
    };

    sparse<sparse<row>> counts_;
    std::size_t second_last_ = nothing;
    std::size_t last_ = nothing;
    address next_place_ = 0;
};

}  // namespace vmkit::observe
