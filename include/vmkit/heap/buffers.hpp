#pragma once

#include <algorithm>

#include <vmkit/code/word_machine.hpp>
#include <vmkit/runtime/heap_interface.hpp>

namespace vmkit::heap {

/// The answer to a slow allocation. The object will lie at the start of `memory`; the rest is its thread's buffer.
struct grant {
    address_range memory{};
    /// Otherwise the heap zeroes it, once other threads may allocate again.
    bool is_zeroed = false;

    explicit operator bool() const { return memory.size() != 0; }
};

/// Thread-local allocation: each thread bumps a pointer through a zeroed buffer of its own.
class buffers {
public:
    /// Buffers use the heap words below this one.
    static constexpr std::size_t first_free_word = 3;
    /// Small enough to be still in the first-level cache when it is filled, after being zeroed.
    static constexpr std::size_t largest = 32 * kibibyte;
    /// A thread's first buffer after a collection. They double from here, so that idle threads hold little.
    static constexpr std::size_t smallest = 2 * kibibyte;

    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] static bool try_allocate(Machine& m, Word size, Word& result) {
        const Word start = m.heap_word(cursor);
        const Word end = start + size;
        if (!m.check(end <= m.heap_word(limit))) return false;
        m.set_heap_word(cursor, end);
        result = start;
        return true;
    }

    /// Finds room for an object that did not fit, and usually a new buffer behind it.
    /// `take(least, most)` yields a range of a size between the two, or an empty one.
    template <class Take>
    static grant refill(mutator& self, std::size_t size, Take take) {
        auto& words = self.heap_words;
        const std::size_t next_size = std::clamp(2 * words[last_size], smallest, largest);
        const bool is_worth_keeping = words[limit] - words[cursor] > next_size / 32;
        if (size >= next_size || is_worth_keeping) return {take(size, size)};

        const address_range taken = take(size, next_size);
        if (taken.size() == 0) return {};
        retire(self);
        words[cursor] = taken.begin + size;
        words[limit] = taken.end;
        words[last_size] = next_size;
        return {taken};
    }

    /// Abandons what is left of the thread's buffer. No space needs a filler there, since none is walked blindly.
    static void retire(mutator& self) {
        auto& words = self.heap_words;
        self.allocated_bytes -= words[limit] - words[cursor];
        words[cursor] = words[limit] = words[last_size] = 0;
    }

private:
    enum heap_word : std::size_t { cursor, limit, last_size };
};

}  // namespace vmkit::heap
