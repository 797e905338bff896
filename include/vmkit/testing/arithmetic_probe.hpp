#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>
#include <vector>

#include <vmkit/code/instruction_set.hpp>
#include <vmkit/gc/none.hpp>
#include <vmkit/heap/managed_heap.hpp>
#include <vmkit/interpreter/machine.hpp>
#include <vmkit/layout/compact.hpp>
#include <vmkit/locking/thin.hpp>
#include <vmkit/testing/no_heap.hpp>

namespace vmkit::testing {

template <class T>
    requires std::is_arithmetic_v<T>
std::vector<T> awkward_numbers(code::in<T>) {
    using limits = std::numeric_limits<T>;
    std::vector<T> numbers{0, 1, -1, 7, -7, 16, -16, 33, 65, limits::lowest(), limits::max()};
    if constexpr (std::is_floating_point_v<T>) {
        numbers.insert(numbers.end(), {-T{0}, T{0.5}, limits::infinity(), limits::quiet_NaN()});
    }
    return numbers;
}

template <class Op>
concept unary_arithmetic = requires(Op op) { awkward_numbers(op.source), op.result; };

template <class Op>
concept binary_arithmetic = requires(Op op) { awkward_numbers(op.left), op.right, op.result; };

/// Runs instructions that compute a number from numbers, on the interpreter's machine.
class arithmetic_probe {
public:
    arithmetic_probe() {
        vm_.heap = &no_objects_;
        self_.emplace(vm_, 64 * kibibyte);
    }

    /// `Own` has the size and the operands of `Stock`.
    template <class Stock, class Own>
        requires unary_arithmetic<Stock> || binary_arithmetic<Stock>
    bool computes_alike() {
        Stock stock{};
        stock.result = result_register;
        bool is_alike = true;
        const auto compare = [&] { is_alike &= outcome<Stock>(stock) == outcome<Own>(stock); };
        if constexpr (unary_arithmetic<Stock>) {
            vary(stock.source, first_register, compare);
        } else {
            vary(stock.left, first_register, [&] { vary(stock.right, second_register, compare); });
        }
        return is_alike;
    }

private:
    using machine =
        interpreter::machine<heap::managed_heap<layout::compact, gc::none>, managed_locks<locking::thin_locks>, false>;

    static constexpr code::reg result_register = code::argument_register(0);
    static constexpr code::reg first_register = code::argument_register(1);
    static constexpr code::reg second_register = code::argument_register(2);

    template <class T>
    void vary(code::in<T>& operand, code::reg place, auto run) {
        operand = place;
        for (const T number : awkward_numbers(operand)) {
            slots_[place] = number;
            run();
        }
    }

    /// These constants are lawful as divisors and as shift counts.
    static void vary(code::int32& constant, code::reg, auto run) {
        for (const code::int32 number : {1, 2, 7, 16, 31}) {
            constant = number;
            run();
        }
    }

    /// The result's bits, or nothing if the instruction leaves the dispatch loop.
    template <class Op, class Stock>
    std::optional<std::uint64_t> outcome(Stock& instruction) {
        auto pc = reinterpret_cast<code::code_pointer>(&instruction);
        auto* fp = reinterpret_cast<frame*>(slots_.data());
        machine m{{pc, fp, *self_}};
        slots_[result_register] = code::int64{0x5555'5555'5555'5555};
        if (code::instruction_at<Op>(pc).execute(m) != code::flow::next) return std::nullopt;
        return bits_of(instruction.result);
    }

    template <class T>
    std::uint64_t bits_of(code::out<T>) const {
        const T number = slots_[result_register].as<T>();
        if constexpr (std::is_floating_point_v<T>) {
            return std::bit_cast<std::uint64_t>(std::isnan(number) ? double{NAN} : double{number});
        } else {
            return static_cast<std::uint64_t>(number);
        }
    }

    no_heap no_objects_;
    runtime vm_{options{}};
    std::optional<thread> self_;
    std::array<value, second_register + 1> slots_{};
};

}  // namespace vmkit::testing
