#pragma once

#include <cstdint>

#include <vmkit/code/word_machine.hpp>
#include <vmkit/runtime/ports/heap_interface.hpp>

namespace vmkit {

/// The `word_machine` that performs each operation at once. Loads acquire and stores release, as x86-64's do.
class direct_words {
public:
    using word = address;

    explicit direct_words(mutator& self) : self_{self} {}

    static word constant(std::uint64_t number) { return number; }

    static word load8(word where) { return load<std::uint8_t>(where); }
    static word load32(word where) { return load<std::uint32_t>(where); }
    static word load64(word where) { return load<std::uint64_t>(where); }
    static void store8(word where, word stored) { store<std::uint8_t>(where, stored); }
    static void store32(word where, word stored) { store<std::uint32_t>(where, stored); }
    static void store64(word where, word stored) { store<std::uint64_t>(where, stored); }

    word heap_word(std::size_t index) const { return self_.heap_words[index]; }
    /// Another thread may be reading it, to count this one's allocations.
    void set_heap_word(std::size_t index, word stored) {
        __atomic_store_n(&self_.heap_words[index], stored, __ATOMIC_RELAXED);
    }

    template <class Body>
    [[gnu::always_inline]] static void if_(bool condition, Body body) {
        if (condition) body();
    }
    static bool check(bool condition) { return __builtin_expect(static_cast<long>(condition), 1) != 0; }
    void call(barrier_function slow_path, word first, word second) { slow_path(self_, first, second); }

private:
    template <class T>
    static word load(word where) {
        return __atomic_load_n(pointer_at<T>(where), __ATOMIC_ACQUIRE);
    }
    template <class T>
    static void store(word where, word stored) {
        __atomic_store_n(pointer_at<T>(where), static_cast<T>(stored), __ATOMIC_RELEASE);
    }

    mutator& self_;
};
static_assert(word_machine<direct_words>);

}  // namespace vmkit
