#pragma once

#include <string_view>

#include <vmkit/code/arithmetic.hpp>
#include <vmkit/code/machine.hpp>
#include <vmkit/code/operands.hpp>

/// Constants, moves and arithmetic.
///
/// An instruction is a struct that lists its operands, and an `execute` that gives its meaning over any machine.
/// It is `pure` if it never enters the runtime, and `ends_flow` if the next instruction does not follow it.
namespace vmkit::code::op {

template <class T>
struct alignas(4) move {
    static constexpr std::string_view name = "move";
    static constexpr bool pure = true;
    header head{};
    out<T> result{};
    in<T> source{};
    void operands(auto visit) const { visit(result, source); }

    flow execute(machine auto& m) const { return m.write(result, m.read(source)); }
};

/// The only constant reference is null.
template <class T>
struct constant {
    static constexpr std::string_view name = "constant";
    static constexpr bool pure = true;
    header head{};
    out<T> result{};
    immediate<T> number{};
    void operands(auto visit) const { visit(result, number); }

    flow execute(machine auto& m) const { return m.write(result, m.constant(number.get())); }
};

/// A string, class, method type, method handle or dynamic constant, or the appendix of the call that follows.
struct pool_reference {
    static constexpr std::string_view name = "pool_reference";
    header head{};
    out<reference> result{};
    std::uint16_t pool_index = 0;
    low_ptr<reference> cell{};
    void operands(auto visit) const { visit(result, pool_index); }

    flow execute(machine auto& m) const { return m.write(result, m.load_cell(cell)); }
};

/// A dynamic constant of primitive type.
struct pool_primitive {
    static constexpr std::string_view name = "pool_primitive";
    header head{};
    out<any> result{};
    std::uint16_t pool_index = 0;
    immediate<any> bits{};
    void operands(auto visit) const { visit(result, pool_index); }

    flow execute(machine auto& m) const { return m.write(result, m.constant(bits.get())); }
};

template <class T, class Operator>
struct alignas(4) unary {
    static constexpr std::string_view name = Operator::name;
    static constexpr bool pure = true;
    header head{};
    out<decltype(Operator::apply(T{}))> result{};
    in<T> source{};
    void operands(auto visit) const { visit(result, source); }

    flow execute(machine auto& m) const { return m.write(result, m.apply(Operator{}, m.read(source))); }
};

/// The same bits as another type.
template <class From, class To>
struct alignas(4) reinterpret {
    static constexpr std::string_view name = "reinterpret";
    static constexpr bool pure = true;
    header head{};
    out<To> result{};
    in<From> source{};
    void operands(auto visit) const { visit(result, source); }

    // A frame holds raw bits, so the register is simply read as the other type.
    flow execute(machine auto& m) const { return m.write(result, m.read(in<To>{source.slot})); }
};

template <class T, class Operator>
struct alignas(4) binary {
    using right_type = arithmetic::right_operand<Operator, T>;
    static constexpr bool divides_integers = std::integral<T> && arithmetic::is_division<Operator>;
    static constexpr bool needs_library = std::floating_point<T> && std::same_as<Operator, arithmetic::remainder>;

    static constexpr std::string_view name = Operator::name;
    static constexpr bool pure = !divides_integers && !needs_library;
    header head{};
    out<decltype(Operator::apply(T{}, right_type{}))> result{};
    in<T> left{};
    in<right_type> right{};
    void operands(auto visit) const { visit(result, left, right); }

    flow execute(machine auto& m) const {
        if constexpr (needs_library) {
            return m.perform_in_runtime();
        } else {
            const auto right_value = m.read(right);
            if constexpr (divides_integers) {
                if (!m.check_divisor(right_value)) return flow::leave;
            }
            return m.write(result, m.apply(Operator{}, m.read(left), right_value));
        }
    }
};

/// A constant divisor is not zero.
template <std::integral T, class Operator>
struct binary_constant {
    static constexpr std::string_view name = Operator::name;
    static constexpr bool pure = true;
    header head{};
    out<T> result{};
    in<T> left{};
    int32 right = 0;
    void operands(auto visit) const { visit(result, left, right); }

    flow execute(machine auto& m) const {
        const arithmetic::right_operand<Operator, T> right_value = right;
        return m.write(result, m.apply(Operator{}, m.read(left), m.constant(right_value)));
    }
};

}  // namespace vmkit::code::op
