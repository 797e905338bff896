#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <vmkit/support/address.hpp>

namespace vmkit {

struct mutator;

/// The slow path of a barrier. It must not collect, block or throw.
using barrier_function = void (*)(mutator& self, address first, address second) noexcept;

/// What a layout or a collector writes its fast paths over: unsigned 64-bit words, memory, and the thread's heap words.
/// The interpreter's machine performs each operation. For a compiler they are recorded once and inlined everywhere.
///
/// So a fast path decides nothing in C++ from a word: it passes a comparison to `if_` or `check`. Whatever else it
/// reads is a constant in compiled code. A word made inside an `if_` is not used outside it, and at most four are live
/// at once, parameters aside. `check` may give up only before the first store, and only in an allocation.
template <class Machine>
concept word_machine =
    requires(Machine& m, typename Machine::word w, std::uint64_t number, barrier_function slow_path, void (*body)()) {
        { m.constant(number) } -> std::same_as<typename Machine::word>;
        { ((w + w - w) & w) | (w ^ w) } -> std::same_as<typename Machine::word>;
        { ((((w + number - number) & number) | number) << 1U) >> 1U } -> std::same_as<typename Machine::word>;

        { m.load8(w) + m.load32(w) + m.load64(w) } -> std::same_as<typename Machine::word>;
        m.store8(w, w);
        m.store32(w, w);
        m.store64(w, w);
        { m.heap_word(std::size_t{0}) } -> std::same_as<typename Machine::word>;
        m.set_heap_word(std::size_t{0}, w);

        m.if_(w == w, body);
        m.if_(w != number, body);
        m.if_(w < number, body);
        m.if_(w >= w, body);
        { m.check(w <= w) } -> std::same_as<bool>;
        m.call(slow_path, w, w);
    };

}  // namespace vmkit
