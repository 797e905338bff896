#pragma once

#include <cstddef>
#include <cstdint>

#include <vmkit/code/word_machine.hpp>
#include <vmkit/compiler/x64/same_code.hpp>

/// A recording holds what a fast path does through its machine, and nothing else. To learn whether there is anything
/// else, the path is compiled over a machine that does nothing: what the C++ compiler cannot then remove is an effect.
namespace vmkit::compiler {

namespace detail {

struct inert_words {
    using word = address;

    /// The C++ compiler can assume nothing of it, so `total += size` stays, and can drop it if it is not used.
    static word unknown() {
        word any;
        asm("" : "=r"(any));
        return any;
    }

    static word parameter(unsigned) { return unknown(); }
    static word constant(std::uint64_t number) { return number; }
    static word load8(word) { return unknown(); }
    static word load32(word) { return unknown(); }
    static word load64(word) { return unknown(); }
    static void store8(word, word) {}
    static void store32(word, word) {}
    static void store64(word, word) {}
    static word compare_and_swap32(word, word, word) { return unknown(); }
    static word compare_and_swap64(word, word, word) { return unknown(); }
    static word fetch_add32(word, word) { return unknown(); }
    static word fetch_add64(word, word) { return unknown(); }
    static void fence(code::memory_order) {}
    static word heap_word(std::size_t) { return unknown(); }
    static void set_heap_word(std::size_t, word) {}
    [[gnu::always_inline]] static void if_(bool, auto body) { body(); }
    [[gnu::always_inline]] static word replace_if(bool, word, auto replacement) { return replacement(); }
    static bool check(bool) { return true; }
    static void call(barrier_function, word, word) {}
    static word call(word_function, word, word) { return unknown(); }
};
static_assert(word_machine<inert_words>);

template <class Path, class Heap>
[[gnu::flatten]] void run_inertly(Heap& heap) noexcept {
    inert_words m;
    Path::run(heap, m);
}

template <class Heap>
void do_nothing(Heap&) noexcept {}

}  // namespace detail

/// It is true of a harmless path too, in a build that is unoptimised or instrumented.
template <class Path, class Heap>
bool may_have_side_effects() {
    return !x64::is_as_empty_as(address_of(&detail::run_inertly<Path, Heap>), address_of(&detail::do_nothing<Heap>));
}

}  // namespace vmkit::compiler
