#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include <vmkit/heap/side_table.hpp>

namespace vmkit::heap {

/// One bit for each eight bytes of a range: for marks, or for where objects start.
class bitmap {
public:
    /// The bytes that one 64-bit word of the map stands for.
    static constexpr std::size_t span = 512;

    explicit bitmap(address_range covered) : words_{covered} {}

    bool test(address where) const { return (words_[where] & bit(where)) != 0; }
    void set(address where) { words_[where] |= bit(where); }

    /// Sets the bit, and returns whether it was clear. `IsShared` lets other threads set bits at the same time.
    template <bool IsShared = false>
    [[gnu::always_inline]] bool claim(address where) {
        const std::uint64_t mask = bit(where);
        if constexpr (IsShared) {
            const std::atomic_ref word{words_[where]};
            return (word.load(std::memory_order_relaxed) & mask) == 0 && (word.fetch_or(mask) & mask) == 0;
        } else {
            return (std::exchange(words_[where], words_[where] | mask) & mask) == 0;
        }
    }

    /// Sets the bits of a range that is not empty.
    void set(address_range range) {
        std::uint64_t bits = at_or_above(range.begin);
        address where = align_down(range.begin, span);
        for (; range.end - where > span; where += span) words_[where] |= std::exchange(bits, ~std::uint64_t{0});
        words_[where] |= bits & at_or_below(range.end - 8);
    }

    /// Calls `visit(address)` for each set bit in `range`, upwards. It may change that bit and those below.
    template <class Visit>
    [[gnu::always_inline]] void for_each_set(address_range range, Visit visit) const {
        std::uint64_t wanted = at_or_above(range.begin);
        for (address base = align_down(range.begin, span); base < range.end; base += span) {
            if (range.end - base < span) wanted &= ~at_or_above(range.end);
            for (std::uint64_t bits = words_[base] & wanted; bits != 0; bits &= bits - 1) {
                visit(base + std::countr_zero(bits) * address{8});
            }
            wanted = ~std::uint64_t{0};
        }
    }

    /// Moves the bits of `range` to start at `lower`. Those that they land on are clear.
    void move_down(address_range range, address lower) {
        for_each_set(range, [this, distance = range.begin - lower](address where) {
            words_[where] &= ~bit(where);
            set(where - distance);
        });
    }

    /// The lowest address in `range` whose bit is set, or its end.
    address next_set(address_range range) const { return next<0>(range); }
    address next_clear(address_range range) const { return next<~std::uint64_t{0}>(range); }

    /// The highest address from `floor` to `where`, both included, whose bit is set, or 0.
    address previous_set(address floor, address where) const {
        std::uint64_t bits = words_[where] & at_or_below(where);
        for (where = align_down(where, span); bits == 0 && where > floor; bits = words_[where]) where -= span;
        const address found = where + (std::bit_width(bits) - 1) * address{8};
        return bits != 0 && found >= floor ? found : 0;
    }

    /// How many bytes have their bit set in the span that holds `where`: in all of it, and before `where`.
    std::size_t bytes_in_span(address where) const { return std::popcount(words_[where]) * std::size_t{8}; }
    std::size_t bytes_before(address where) const {
        return std::popcount(words_[where] & (bit(where) - 1)) * std::size_t{8};
    }

    /// These clear every span that `range` touches, and the second gives the memory back.
    void clear(address_range range) { words_.clear(range); }
    void release(address_range range) { words_.release(range); }

private:
    static unsigned index(address where) { return (where >> 3) & 63; }
    static std::uint64_t bit(address where) { return std::uint64_t{1} << index(where); }
    static std::uint64_t at_or_above(address where) { return ~std::uint64_t{0} << index(where); }
    static std::uint64_t at_or_below(address where) { return ~std::uint64_t{0} >> (63 - index(where)); }

    template <std::uint64_t Flip>
    address next(address_range range) const {
        if (range.begin >= range.end) return range.end;
        std::uint64_t bits = (words_[range.begin] ^ Flip) & at_or_above(range.begin);
        address where = align_down(range.begin, span);
        for (; bits == 0; bits = words_[where] ^ Flip) {
            where += span;
            if (where >= range.end) return range.end;
        }
        return std::min(where + std::countr_zero(bits) * address{8}, range.end);
    }

    side_table<std::uint64_t, 9> words_;
};

}  // namespace vmkit::heap
