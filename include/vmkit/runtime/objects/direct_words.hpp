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

    static word compare_and_swap32(word where, word expected, word desired) {
        return compare_and_swap<std::uint32_t>(where, expected, desired);
    }
    static word compare_and_swap64(word where, word expected, word desired) {
        return compare_and_swap<std::uint64_t>(where, expected, desired);
    }
    static word fetch_add32(word where, word amount) { return fetch_add<std::uint32_t>(where, amount); }
    static word fetch_add64(word where, word amount) { return fetch_add<std::uint64_t>(where, amount); }
    static void fence(code::memory_order order) {
        __atomic_thread_fence(order == code::memory_order::sequential ? __ATOMIC_SEQ_CST : __ATOMIC_ACQ_REL);
    }

    word heap_word(std::size_t index) const { return self_.heap_words[index]; }
    /// Another thread may be reading it, to count this one's allocations.
    void set_heap_word(std::size_t index, word stored) {
        __atomic_store_n(&self_.heap_words[index], stored, __ATOMIC_RELAXED);
    }

    template <class Body>
    [[gnu::always_inline]] static void if_(bool condition, Body body) {
        if (condition) body();
    }
    template <class Replacement>
    [[gnu::always_inline]] static word replace_if(bool condition, word original, Replacement replacement) {
        return condition ? replacement() : original;
    }
    static bool check(bool condition) { return __builtin_expect(static_cast<long>(condition), 1) != 0; }
    void call(barrier_function slow_path, word first, word second) { slow_path(self_, first, second); }
    word call(word_function slow_path, word first, word second) { return slow_path(self_, first, second); }

private:
    template <class T>
    static word load(word where) {
        return __atomic_load_n(pointer_at<T>(where), __ATOMIC_ACQUIRE);
    }
    template <class T>
    static void store(word where, word stored) {
        __atomic_store_n(pointer_at<T>(where), static_cast<T>(stored), __ATOMIC_RELEASE);
    }
    template <class T>
    static word compare_and_swap(word where, word expected, word desired) {
        return __sync_val_compare_and_swap(pointer_at<T>(where), static_cast<T>(expected), static_cast<T>(desired));
    }
    template <class T>
    static word fetch_add(word where, word amount) {
        return __atomic_fetch_add(pointer_at<T>(where), static_cast<T>(amount), __ATOMIC_SEQ_CST);
    }

    mutator& self_;
};
static_assert(word_machine<direct_words>);

}  // namespace vmkit
