#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <vector>

#include <vmkit/code/word_machine.hpp>
#include <vmkit/support/mistakes.hpp>

namespace vmkit::compiler {

/// A heap fast path as data: what a layout and a collector did when they ran over a `word_recorder`.
struct word_program {
    enum class operation : std::uint8_t {
        /// `number` says which.
        parameter,
        constant,
        add,
        subtract,
        bit_and,
        bit_or,
        bit_xor,
        shift_left,
        shift_right,
        /// Of `number` bytes, at `left`.
        load,
        /// `right`, in `number` bytes, at `left`.
        store,
        /// Of `number` bytes, at `left`: from `expected` to `right`.
        compare_and_swap,
        /// `right`, to `number` bytes, at `left`.
        fetch_add,
        /// `number` is the memory_order.
        fence,
        /// `number` is the index.
        heap_word,
        set_heap_word,
        /// Skips to the matching `end_if` unless the `comparison` in `number` holds.
        begin_if,
        /// With operands, it makes a word: `left` if the steps before it ran, and `right` if they were skipped.
        end_if,
        /// Gives up unless the `comparison` in `number` holds.
        check,
        /// `number` is the barrier_function.
        call,
        /// `number` is the word_function.
        call_for_word,
    };

    /// Unsigned.
    enum class comparison : std::uint8_t { equal, not_equal, below, not_below, above, not_above };

    /// A word is named by the index of the step that makes it.
    static constexpr int no_word = -1;

    struct step {
        operation what;
        int left = no_word;
        int right = no_word;
        std::uint64_t number = 0;
        int expected = no_word;
        /// The last step that uses this one's word.
        int last_use = no_word;

        std::array<int, 3> operands() const { return {left, right, expected}; }
        comparison compared_by() const { return static_cast<comparison>(number); }
        bool operator==(const step&) const = default;
    };

    std::vector<step> steps;
    int result = no_word;

    int matching_end_if(int begin) const {
        for (int depth = 0, index = begin;; ++index) {
            if (steps[index].what == operation::begin_if) ++depth;
            if (steps[index].what == operation::end_if && --depth == 0) return index;
        }
    }

    /// The compare-and-swap just before a `check` or a `begin_if`, if all that this asks is whether it succeeded.
    int swap_tested_by(int index) const {
        const step& test = steps[index];
        if (test.what != operation::check && test.what != operation::begin_if) return no_word;
        if (test.compared_by() != comparison::equal && test.compared_by() != comparison::not_equal) return no_word;
        int swap = index - 1;
        while (swap > 0 && steps[swap].what == operation::constant) --swap;
        if (steps[swap].what != operation::compare_and_swap) return no_word;
        const int other = test.left == swap ? test.right : test.right == swap ? test.left : no_word;
        return other != no_word && are_same(other, steps[swap].expected) ? swap : no_word;
    }

    bool are_same(int first, int second) const {
        const bool are_constants =
            steps[first].what == operation::constant && steps[second].what == operation::constant;
        return first == second || (are_constants && steps[first].number == steps[second].number);
    }

    bool operator==(const word_program&) const = default;
};

/// A recorded word has no value until the compiled code runs. The conversions below exist to say so.
template <class Recorder>
constexpr int value_of_a_word() {
    static_assert(always_false<Recorder>,
                  "vmkit: C++ cannot decide on a word or read it, since a fast path is recorded once for the "
                  "compilers; write `m.if_(a == b, [&] { ... })`, `m.replace_if` or `m.check`, and nest them for `&&`");
    return 0;
}

/// The `word_machine` that writes a `word_program`.
class word_recorder {
    using operation = word_program::operation;
    using comparison = word_program::comparison;

public:
    struct condition {
        comparison test;
        int left;
        int right;

        template <std::integral Number, class Recorder = word_recorder>
        explicit operator Number() const {
            return value_of_a_word<Recorder>();
        }
    };

    class word {
    public:
        word() = default;

        template <std::integral Number, class Recorder = word_recorder>
        explicit operator Number() const {
            return value_of_a_word<Recorder>();
        }

        template <class Other>
        static constexpr bool is_operand = std::same_as<Other, word> || std::integral<Other>;

        // clang-format off
        template <class T> requires is_operand<T> word operator+(T other) const { return with(operation::add, other); }
        template <class T> requires is_operand<T> word operator-(T other) const { return with(operation::subtract, other); }
        template <class T> requires is_operand<T> word operator&(T other) const { return with(operation::bit_and, other); }
        template <class T> requires is_operand<T> word operator|(T other) const { return with(operation::bit_or, other); }
        template <class T> requires is_operand<T> word operator^(T other) const { return with(operation::bit_xor, other); }
        word operator<<(std::integral auto count) const { return with(operation::shift_left, count); }
        word operator>>(std::integral auto count) const { return with(operation::shift_right, count); }

        template <class T> requires is_operand<T> condition operator==(T other) const { return is(comparison::equal, other); }
        template <class T> requires is_operand<T> condition operator!=(T other) const { return is(comparison::not_equal, other); }
        template <class T> requires is_operand<T> condition operator<(T other) const { return is(comparison::below, other); }
        template <class T> requires is_operand<T> condition operator>=(T other) const { return is(comparison::not_below, other); }
        template <class T> requires is_operand<T> condition operator>(T other) const { return is(comparison::above, other); }
        template <class T> requires is_operand<T> condition operator<=(T other) const { return is(comparison::not_above, other); }
        // clang-format on

    private:
        friend word_recorder;

        word(word_recorder* recorder, int index) : recorder_{recorder}, index_{index} {}

        static int index_of(word other) { return other.index_; }
        int index_of(std::uint64_t number) const { return recorder_->constant(number).index_; }
        word with(operation what, auto other) const { return recorder_->add({what, index_, index_of(other)}); }
        condition is(comparison test, auto other) const { return {test, index_, index_of(other)}; }

        word_recorder* recorder_ = nullptr;
        int index_ = word_program::no_word;
    };

    word parameter(unsigned index) { return add({.what = operation::parameter, .number = index}); }
    word constant(std::uint64_t number) { return add({.what = operation::constant, .number = number}); }

    word load8(word where) { return load(where, 1); }
    word load32(word where) { return load(where, 4); }
    word load64(word where) { return load(where, 8); }
    void store8(word where, word stored) { add({operation::store, where.index_, stored.index_, 1}); }
    void store32(word where, word stored) { add({operation::store, where.index_, stored.index_, 4}); }
    void store64(word where, word stored) { add({operation::store, where.index_, stored.index_, 8}); }

    word compare_and_swap32(word where, word expected, word desired) {
        return add({operation::compare_and_swap, where.index_, desired.index_, 4, expected.index_});
    }
    word compare_and_swap64(word where, word expected, word desired) {
        return add({operation::compare_and_swap, where.index_, desired.index_, 8, expected.index_});
    }
    word fetch_add32(word where, word amount) { return add({operation::fetch_add, where.index_, amount.index_, 4}); }
    word fetch_add64(word where, word amount) { return add({operation::fetch_add, where.index_, amount.index_, 8}); }
    void fence(code::memory_order order) {
        add({.what = operation::fence, .number = static_cast<std::uint64_t>(order)});
    }

    word heap_word(std::size_t index) { return add({.what = operation::heap_word, .number = index}); }
    void set_heap_word(std::size_t index, word stored) {
        add({.what = operation::set_heap_word, .right = stored.index_, .number = index});
    }

    void if_(condition test, auto body) {
        add(operation::begin_if, test);
        body();
        add({operation::end_if});
    }

    word replace_if(condition test, word original, auto replacement) {
        add(operation::begin_if, test);
        const word replaced = replacement();
        return add({operation::end_if, replaced.index_, original.index_});
    }

    bool check(condition test) {
        add(operation::check, test);
        return true;
    }

    void call(barrier_function slow_path, word first, word second) {
        add({operation::call, first.index_, second.index_, address_of(slow_path)});
    }

    word call(word_function slow_path, word first, word second) {
        return add({operation::call_for_word, first.index_, second.index_, address_of(slow_path)});
    }

    word_program finish(word result) {
        program_.result = result.index_;
        use(result.index_);
        return std::move(program_);
    }
    word_program finish() { return finish(word{}); }

private:
    word load(word where, unsigned size) {
        return add({.what = operation::load, .left = where.index_, .number = size});
    }

    void add(operation what, condition test) {
        add({what, test.left, test.right, static_cast<std::uint64_t>(test.test)});
    }

    /// Each composition records its paths, so inlining this would lengthen every policy swap.
    [[gnu::noinline]] word add(word_program::step added) {
        for (const int operand : added.operands()) use(operand);
        program_.steps.push_back(added);
        return {this, static_cast<int>(program_.steps.size() - 1)};
    }

    void use(int index) {
        if (index != word_program::no_word) program_.steps[index].last_use = static_cast<int>(program_.steps.size());
    }

    word_program program_;
};
static_assert(word_machine<word_recorder>);

}  // namespace vmkit::compiler
