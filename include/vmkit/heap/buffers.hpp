#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include <vmkit/code/word_machine.hpp>
#include <vmkit/runtime/ports/heap_interface.hpp>

namespace vmkit::heap {

/// The answer to a slow allocation. The object will lie at the start of `memory`; the rest starts its thread's TLAB.
struct grant {
    address_range memory{};
    /// Otherwise the heap zeroes it, once other threads may allocate again.
    bool is_zeroed = false;

    explicit operator bool() const { return memory.size() != 0; }
};

/// Thread-local allocation buffers (TLABs): each thread bumps a pointer through its own, and zeroes it piece by piece.
class buffers {
public:
    /// TLABs use the heap words below this one.
    static constexpr std::size_t first_free_word = 4;
    static constexpr std::size_t largest = 32 * kibibyte;
    /// Few enough cache lines to be prefetched while the program fills the piece before, which makes zeroing nearly
    /// free. A thread's first TLAB after a collection is one piece; they double, so that idle threads hold little.
    static constexpr std::size_t piece = 2 * kibibyte;

    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] static bool try_allocate(Machine& m, Word size, Word& result) {
        const Word start = m.heap_word(cursor);
        const Word next = start + size;
        if (!m.check(next <= m.heap_word(zeroed))) return false;
        m.set_heap_word(cursor, next);
        result = start;
        return true;
    }

    /// Zeroes more of the thread's TLAB, if that lets `try_allocate` succeed.
    static bool replenish(mutator& self, std::size_t size) {
        auto& words = self.heap_words;
        const bool is_ready = size <= words[zeroed] - words[cursor];  // The fast path gave up for a reason of its own.
        if (is_ready || size > words[end] - words[cursor]) return false;
        const address from = words[zeroed];
        const address to = std::min(align_down(words[cursor] + size + piece, cache_line), words[end]);
        std::memset(pointer_at<void>(from), 0, to - from);
        for (address line = to; line < to + piece; line += cache_line) __builtin_prefetch(pointer_at<void>(line), 1, 2);
        words[zeroed] = to;
        return true;
    }

    /// Has `try_allocate` fail before the thread has allocated more than `bytes`. `replenish` undoes it.
    static void limit_fast_path(mutator& self, std::uint64_t bytes) {
        auto& words = self.heap_words;
        if (self.counted_until != 0 && bytes < words[zeroed] - words[cursor]) words[zeroed] = words[cursor] + bytes;
    }

    /// Finds room for an object that did not fit, and usually a new TLAB behind it.
    /// `take(least, most)` yields a range of a size between the two, or an empty one.
    template <class Take>
    static grant refill(mutator& self, std::size_t size, Take take) {
        auto& words = self.heap_words;
        const std::size_t next_size = std::clamp(2 * words[last_size], piece, largest);
        const bool is_worth_keeping = words[end] - words[cursor] > next_size / 32;
        if (size >= next_size || is_worth_keeping) return {take(size, size)};

        const address_range taken = take(size, next_size);
        if (taken.size() == 0) return {};
        retire(self);
        words[cursor] = taken.begin + size;
        words[zeroed] = std::min(words[cursor] + piece, taken.end);
        words[end] = taken.end;
        words[last_size] = next_size;
        self.counted_until = words[zeroed];  // The heap counts the grant.
        return {{taken.begin, words[zeroed]}};
    }

    /// Abandons what is left of the thread's TLAB. No space needs a filler there, since none is walked blindly.
    static void retire(mutator& self) {
        auto& words = self.heap_words;
        self.allocated_bytes = allocated_by(self);
        words[cursor] = words[zeroed] = words[end] = words[last_size] = self.counted_until = 0;
    }

    /// Exact, even while the thread allocates from its TLAB. No `refill` or `retire` runs meanwhile.
    static std::uint64_t allocated_by(const mutator& thread) {
        if (thread.counted_until == 0) return thread.allocated_bytes;
        const address reached = __atomic_load_n(&thread.heap_words[cursor], __ATOMIC_RELAXED);
        return thread.allocated_bytes + reached - thread.counted_until;
    }

private:
    enum heap_word : std::size_t { cursor, zeroed, end, last_size };
    static constexpr std::size_t cache_line = 64;
};

}  // namespace vmkit::heap
