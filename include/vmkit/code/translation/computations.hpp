#pragma once

#include <limits>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/code/translation/operand_stack.hpp>

namespace vmkit::code::translation {

/// Translates the bytecodes from `iaload` to `dcmpg`, variables aside: elements, stack shuffles and arithmetic.
class computations {
public:
    computations(assembler& code, operand_stack& stack) : code_{code}, stack_{stack} {}

    void translate(classfile::opcode spelled) {
        using namespace arithmetic;
        using enum classfile::opcode;
        switch (spelled) {
        case iaload: return get_element<int32>();
        case laload: return get_element<int64>();
        case faload: return get_element<float>();
        case daload: return get_element<double>();
        case aaload: return get_element<reference>();
        case baload: return get_element<std::int8_t>();
        case caload: return get_element<std::uint16_t>();
        case saload: return get_element<std::int16_t>();
        case iastore: return put_element<int32>();
        case lastore: return put_element<int64>();
        case fastore: return put_element<float>();
        case dastore: return put_element<double>();
        case aastore: return put_element<reference>();
        case bastore: return put_element<std::int8_t>();
        case castore:
        case sastore: return put_element<std::int16_t>();

        case pop: return stack_.drop();
        case pop2: return stack_.drop(stack_.entries_in(2));
        case dup: return stack_.push(stack_.top());
        case dup_x1: return stack_.duplicate(1, 1);
        case dup_x2: return stack_.duplicate(1, 2);
        case dup2: return stack_.duplicate(2, 0);
        case dup2_x1: return stack_.duplicate(2, 1);
        case dup2_x2: return stack_.duplicate(2, 2);
        case swap: return stack_.swap();

        case iadd ... dadd: return numeric<add>();
        case isub ... dsub: return numeric<subtract>();
        case imul ... dmul: return numeric<multiply>();
        case idiv ... ddiv: return numeric<divide>();
        case irem ... drem: return numeric<arithmetic::remainder>();
        case ishl ... lshl: return integral<shift_left>();
        case ishr ... lshr: return integral<shift_right>();
        case iushr ... lushr: return integral<unsigned_shift_right>();
        case iand ... land: return integral<bit_and>();
        case ior ... lor: return integral<bit_or>();
        case ixor ... lxor: return integral<bit_xor>();
        case ineg: return unary<int32, negate>();
        case lneg: return unary<int64, negate>();
        case fneg: return unary<float, negate>();
        case dneg: return unary<double, negate>();

        case i2l: return unary<int32, convert<int64>>();
        case i2f: return unary<int32, convert<float>>();
        case i2d: return unary<int32, convert<double>>();
        case l2i: return unary<int64, convert<int32>>();
        case l2f: return unary<int64, convert<float>>();
        case l2d: return unary<int64, convert<double>>();
        case f2i: return unary<float, convert<int32>>();
        case f2l: return unary<float, convert<int64>>();
        case f2d: return unary<float, convert<double>>();
        case d2i: return unary<double, convert<int32>>();
        case d2l: return unary<double, convert<int64>>();
        case d2f: return unary<double, convert<float>>();
        case i2b: return unary<int32, convert<std::int8_t>>();
        case i2c: return unary<int32, convert<std::uint16_t>>();
        case i2s: return unary<int32, convert<std::int16_t>>();

        case lcmp: return binary<int64, compare<1>>();
        case fcmpl: return binary<float, compare<-1>>();
        case fcmpg: return binary<float, compare<1>>();
        case dcmpl: return binary<double, compare<-1>>();
        case dcmpg: return binary<double, compare<1>>();
        default: throw classfile::error{classfile::error_kind::verify, "Bad instruction"};
        }
    }

private:
    template <class T>
    out<T> push(out<T>) {
        return stack_.push_result(stack_type_of<T>);
    }

    /// Gives the instruction its result, once its operands are off the stack.
    void emit_pushing(auto instruction) {
        instruction.result = push(instruction.result);
        code_.emit(instruction);
    }

    template <class Stored>
    void get_element() {
        const auto [array, index] = stack_.pop<2>();
        emit_pushing(op::get_element<Stored>{.array = array, .index = index});
    }

    template <class Stored>
    void put_element() {
        const auto [array, index, source] = stack_.pop<3>();
        code_.emit(op::put_element<Stored>{.source = source, .array = array, .index = index});
    }

    template <class T, class Operator>
    void unary() {
        emit_pushing(op::unary<T, Operator>{.source = stack_.pop()});
    }

    template <class T, class Operator>
    void binary() {
        const auto [left, right] = stack_.pop<2>();
        emit_pushing(op::binary<T, Operator>{.left = left, .right = right});
    }

    template <class T, class Operator>
    void with_constant(int32 right) {
        stack_.drop();
        emit_pushing(op::binary_constant<T, Operator>{.left = stack_.pop(), .right = right});
    }

    template <std::integral T, class Operator>
    void binary_or_constant() {
        using namespace arithmetic;
        constexpr bool subtracts = std::same_as<Operator, subtract>;
        constexpr bool commutes = !subtracts && !is_division<Operator> && !std::derived_from<Operator, shift>;
        if (commutes && stack_.small_constant(1)) stack_.swap();
        const std::optional<int32> right = stack_.small_constant();
        if constexpr (subtracts) {
            if (right && *right != std::numeric_limits<int32>::min()) return with_constant<T, add>(-*right);
        } else {
            if (right && (*right != 0 || !is_division<Operator>)) return with_constant<T, Operator>(*right);
        }
        binary<T, Operator>();
    }

    template <class Operator>
    void integral() {
        if (stack_.top(1).type == stack_type::int32) return binary_or_constant<int32, Operator>();
        binary_or_constant<int64, Operator>();
    }

    template <class Operator>
    void numeric() {
        if (stack_.top().type == stack_type::float32) return binary<float, Operator>();
        if (stack_.top().type == stack_type::float64) return binary<double, Operator>();
        integral<Operator>();
    }

    assembler& code_;
    operand_stack& stack_;
};

}  // namespace vmkit::code::translation
