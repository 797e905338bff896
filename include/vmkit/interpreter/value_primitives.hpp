#pragma once

#include <utility>

#include <vmkit/interpreter/activation.hpp>

namespace vmkit::interpreter {

/// Registers, arithmetic and branches: a whole `code::machine` for code that neither calls nor uses the heap.
class value_primitives {
public:
    explicit value_primitives(activation now) : now_{now} {}

    template <class T>
    T read(code::in<T> source) const {
        return now_.read(source);
    }

    template <class T>
    flow write(code::out<T> result, T written) {
        return now_.write(result, written);
    }

    template <class T>
    static T constant(T number) {
        return number;
    }

    template <class Operator>
    static auto apply(Operator, auto... operands) {
        return Operator::apply(operands...);
    }

    bool check_non_null(reference checked) { return now_.check(checked != nullptr, exit_reason::null_pointer); }
    bool check_divisor(auto divisor) { return now_.check(divisor != 0, exit_reason::divide_by_zero); }

    flow jump(code::destination to) { return now_.jump(to); }

    template <class T>
    flow branch(code::condition test, T left, T right, code::destination to) {
        if (!code::holds(test, left, right)) return flow::next;
        // Keeps this a branch. As a conditional move it would hide the outcome from the processor's predictor.
        asm volatile("");
        return now_.jump(to);
    }

    flow jump_by_table(int32 key, auto cases, code::destination otherwise) {
        const auto index = static_cast<std::uint32_t>(code::arithmetic::subtract::apply(key, cases[0].key));
        return now_.jump(index < cases.size() ? cases[index].to : otherwise);
    }

    flow jump_by_search(int32 key, auto cases, code::destination otherwise) {
        while (!cases.empty()) {
            const std::size_t middle = cases.size() / 2;
            if (cases[middle].key == key) return now_.jump(cases[middle].to);
            cases = key < cases[middle].key ? cases.first(middle) : cases.subspan(middle + 1);
        }
        return now_.jump(otherwise);
    }

    flow raise(reference exception) {
        now_.self.exception = exception;
        return now_.leave(exit_reason::thrown);
    }

    reference take_exception() { return std::exchange(now_.self.exception, nullptr); }
    reference current_thread() const { return now_.self.java_thread; }
    flow perform_in_runtime() { return now_.leave(exit_reason::in_runtime); }

private:
    activation now_;
};

}  // namespace vmkit::interpreter
