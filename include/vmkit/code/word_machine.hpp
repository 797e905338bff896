#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <vmkit/code/memory_order.hpp>
#include <vmkit/support/address.hpp>

namespace vmkit {

struct mutator;

/// The slow path of a barrier. It must not collect, block or throw.
using barrier_function = void (*)(mutator& self, address first, address second) noexcept;
/// The same, with a result.
using word_function = address (*)(mutator& self, address first, address second) noexcept;

/// What a layout or a collector writes its fast paths over: unsigned 64-bit words, memory, and the thread's heap words.
/// The interpreter's machine performs each operation. For a compiler they are recorded once and inlined everywhere.
///
/// So a fast path decides nothing in C++ from a word: it passes a comparison to `if_` or `check`. Whatever else it
/// reads is a constant in compiled code. A word made inside an `if_` is not used outside it: `replace_if` is how one
/// gets out. At most four words are live at once, parameters aside.
///
/// `check` gives up, in a path that has a slow path to fall back on, and only before the first store. A failed
/// compare-and-swap is no store, so the next operation may be `check(its result == expected)`.
///
/// Loads acquire and stores release. The atomics are sequentially consistent, and yield what was in memory. The word
/// that `compare_and_swap32` expects is less than 2^32.
template <class Machine>
concept word_machine = requires(Machine& m, typename Machine::word w, std::uint64_t number, barrier_function slow_path,
                                word_function slow_word, void (*body)(), typename Machine::word (*replacement)()) {
    { m.constant(number) } -> std::same_as<typename Machine::word>;
    { ((w + w - w) & w) | (w ^ w) } -> std::same_as<typename Machine::word>;
    { ((((w + number - number) & number) | number) << 1U) >> 1U } -> std::same_as<typename Machine::word>;

    { m.load8(w) + m.load32(w) + m.load64(w) } -> std::same_as<typename Machine::word>;
    m.store8(w, w);
    m.store32(w, w);
    m.store64(w, w);
    { m.heap_word(std::size_t{0}) } -> std::same_as<typename Machine::word>;
    m.set_heap_word(std::size_t{0}, w);

    { m.compare_and_swap32(w, w, w) + m.compare_and_swap64(w, w, w) } -> std::same_as<typename Machine::word>;
    { m.fetch_add32(w, w) + m.fetch_add64(w, w) } -> std::same_as<typename Machine::word>;
    m.fence(code::memory_order::sequential);

    m.if_(w == w, body);
    m.if_(w != number, body);
    m.if_(w < number, body);
    m.if_(w >= w, body);
    { m.replace_if(w > w, w, replacement) } -> std::same_as<typename Machine::word>;
    { m.check(w <= w) } -> std::same_as<bool>;
    m.call(slow_path, w, w);
    { m.call(slow_word, w, w) } -> std::same_as<typename Machine::word>;
};

}  // namespace vmkit
