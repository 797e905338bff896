#pragma once

#include <vmkit/code/machine.hpp>
#include <vmkit/interpreter/exit_reason.hpp>
#include <vmkit/runtime/frame.hpp>
#include <vmkit/runtime/thread.hpp>

namespace vmkit::interpreter {

using code::code_pointer;
using code::flow;
using code::int32;
using code::int64;
using code::reference;

/// The first layer of the interpreter's machine: registers, arithmetic and branches.
/// A machine lives for one instruction. Everything is inlined, so its members are the dispatch loop's own variables.
class machine_state {
public:
    machine_state(code_pointer& pc, frame*& fp, thread& self) : pc_{pc}, fp_{fp}, self_{self} {}

    template <class T>
    T read(code::in<T> source) const {
        return fp_->slot(source.slot).template as<T>();
    }

    template <class T>
    flow write(code::out<T> result, T written) {
        if constexpr (std::same_as<T, code::any>) {
            fp_->slot(result.slot) = value::from_bits(static_cast<std::uint64_t>(written));
        } else {
            fp_->slot(result.slot) = written;
        }
        return flow::next;
    }

    template <class T>
    static T constant(T number) {
        return number;
    }

    template <class Operator>
    static auto apply(Operator, auto... operands) {
        return Operator::apply(operands...);
    }

    bool check_non_null(reference checked) { return check(checked != nullptr, exit_reason::null_pointer); }
    bool check_divisor(auto divisor) { return check(divisor != 0, exit_reason::divide_by_zero); }

    flow jump(code::destination to) {
        pc_ += to.offset;
        return flow::moved;
    }

    template <class T>
    flow branch(code::condition test, T left, T right, code::destination to) {
        if (!code::holds(test, left, right)) return flow::next;
        // Keeps this a branch. As a conditional move it would hide the outcome from the processor's predictor.
        asm volatile("");
        return jump(to);
    }

    flow jump_by_table(int32 key, auto cases, code::destination otherwise) {
        const auto index = static_cast<std::uint32_t>(code::arithmetic::subtract::apply(key, cases[0].key));
        return jump(index < cases.size() ? cases[index].to : otherwise);
    }

    flow jump_by_search(int32 key, auto cases, code::destination otherwise) {
        while (!cases.empty()) {
            const std::size_t middle = cases.size() / 2;
            if (cases[middle].key == key) return jump(cases[middle].to);
            cases = key < cases[middle].key ? cases.first(middle) : cases.subspan(middle + 1);
        }
        return jump(otherwise);
    }

    flow raise(reference exception) {
        self_.exception = exception;
        return leave(exit_reason::thrown);
    }

    reference take_exception() { return std::exchange(self_.exception, nullptr); }
    reference current_thread() const { return self_.java_thread; }
    flow perform_in_runtime() { return leave(exit_reason::in_runtime); }

    flow leave(exit_reason reason) {
        self_.last_exit.reason = reason;
        return flow::leave;
    }

    flow leave(exit_reason reason, std::uint64_t first, std::uint64_t second = 0) {
        self_.last_exit = {reason, first, second};
        return flow::leave;
    }

protected:
    bool check(bool holds, exit_reason reason, auto... details) {
        if (holds) [[likely]] {
            return true;
        }
        leave(reason, details...);
        return false;
    }

    code_pointer& pc_;
    frame*& fp_;
    thread& self_;
};

}  // namespace vmkit::interpreter
