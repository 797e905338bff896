#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

#include <vmkit/compiler/fast_paths/word_program.hpp>

namespace vmkit::testing {

namespace detail {

inline bool holds(const compiler::word_program::step& test, address left, address right) {
    using enum compiler::word_program::comparison;
    switch (test.compared_by()) {
    case equal: return left == right;
    case not_equal: return left != right;
    case below: return left < right;
    case not_below: return left >= right;
    case above: return left > right;
    default: return left <= right;
    }
}

}  // namespace detail

/// Runs a recorded fast path as compiled code would, on a machine whose words are addresses. Returns its result, which
/// is 0 if it has none, or nothing if it gave up.
template <word_machine Machine>
std::optional<address> replay(const compiler::word_program& path, Machine& m,
                              std::initializer_list<address> parameters) {
    using enum compiler::word_program::operation;
    std::vector<address> words(path.steps.size());
    const auto word_at = [&](int index) { return index == compiler::word_program::no_word ? 0 : words[index]; };

    for (int now = 0; now < std::ssize(path.steps); ++now) {
        const compiler::word_program::step& step = path.steps[now];
        const address left = word_at(step.left);
        const address right = word_at(step.right);
        address& made = words[now];
        switch (step.what) {
        case parameter: made = parameters.begin()[step.number]; break;
        case constant: made = step.number; break;
        case add: made = left + right; break;
        case subtract: made = left - right; break;
        case bit_and: made = left & right; break;
        case bit_or: made = left | right; break;
        case bit_xor: made = left ^ right; break;
        case shift_left: made = left << right; break;
        case shift_right: made = left >> right; break;
        case load: made = step.number == 1 ? m.load8(left) : step.number == 4 ? m.load32(left) : m.load64(left); break;
        case store:
            if (step.number == 1) m.store8(left, right);
            if (step.number == 4) m.store32(left, right);
            if (step.number == 8) m.store64(left, right);
            break;
        case compare_and_swap:
            made = step.number == 4 ? m.compare_and_swap32(left, words[step.expected], right)
                                    : m.compare_and_swap64(left, words[step.expected], right);
            break;
        case fetch_add: made = step.number == 4 ? m.fetch_add32(left, right) : m.fetch_add64(left, right); break;
        case fence: m.fence(static_cast<code::memory_order>(step.number)); break;
        case heap_word: made = m.heap_word(step.number); break;
        case set_heap_word: m.set_heap_word(step.number, right); break;
        case begin_if:
            if (detail::holds(step, left, right)) break;
            now = path.matching_end_if(now);
            words[now] = word_at(path.steps[now].right);
            break;
        case end_if: made = left; break;
        case check:
            if (!detail::holds(step, left, right)) return std::nullopt;
            break;
        case call: m.call(reinterpret_cast<barrier_function>(step.number), left, right); break;
        case call_for_word: made = m.call(reinterpret_cast<word_function>(step.number), left, right); break;
        }
    }
    return word_at(path.result);
}

}  // namespace vmkit::testing
