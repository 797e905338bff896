#pragma once

#include <optional>

#include <vmkit/compiler/x64/baseline/exit_table.hpp>

namespace vmkit::compiler::x64::one_pass {

/// The primitives for operators and conversions, and the checks for zero and null.
class arithmetic {
public:
    arithmetic(assembler& out, register_cache& registers, exit_table& exits)
        : code_{out}, registers_{registers}, exits_{exits} {}

    template <class Operator, class... T>
    auto apply(Operator what, const typed<T>&... operands) {
        using result = decltype(Operator::apply(T{}...));
        if ((registers_.constant_of(operands) && ...) && !divides_by_zero<Operator>(operands...)) {
            return typed_constant(
                Operator::apply(value::from_bits(registers_.location_of(operands).bits).template as<T>()...));
        }
        return typed<result>{compute(what, operands...)};
    }

    template <class T>
    bool check_divisor(const typed<T>& divisor) {
        if (registers_.constant_of(divisor).value_or(0) == 0) exit_if_zero(registers_.gpr(divisor));
        return true;
    }

    bool check_non_null(const operand& checked) {
        if (registers_.facts_of(checked).is_non_null) return true;
        exit_if_zero(registers_.gpr(checked));
        registers_.learn(checked, {.is_non_null = true});
        return true;
    }

private:
    enum class alu : std::uint8_t {
        add,
        subtract,
        multiply,
        divide,
        remainder,
        bit_and,
        bit_or,
        bit_xor,
        shift_left,
        shift_right,
        unsigned_shift_right
    };

    static constexpr alu alu_for(code::arithmetic::add) { return alu::add; }
    static constexpr alu alu_for(code::arithmetic::subtract) { return alu::subtract; }
    static constexpr alu alu_for(code::arithmetic::multiply) { return alu::multiply; }
    static constexpr alu alu_for(code::arithmetic::divide) { return alu::divide; }
    static constexpr alu alu_for(code::arithmetic::remainder) { return alu::remainder; }
    static constexpr alu alu_for(code::arithmetic::bit_and) { return alu::bit_and; }
    static constexpr alu alu_for(code::arithmetic::bit_or) { return alu::bit_or; }
    static constexpr alu alu_for(code::arithmetic::bit_xor) { return alu::bit_xor; }
    static constexpr alu alu_for(code::arithmetic::shift_left) { return alu::shift_left; }
    static constexpr alu alu_for(code::arithmetic::shift_right) { return alu::shift_right; }
    static constexpr alu alu_for(code::arithmetic::unsigned_shift_right) { return alu::unsigned_shift_right; }

    template <class Operator>
    bool divides_by_zero(const operand&, const operand& right = {}) {
        return code::arithmetic::is_division<Operator> && registers_.constant_of(right) == 0U;
    }

    void exit_if_zero(const Reg64& checked) {
        code_.test(checked, checked);
        code_.jz(exits_.exit_to_interpreter(), near);
    }

    template <class Operator, class T>
    operand compute(Operator what, const typed<T>& left, const operand& right) {
        constexpr bool is_wide = sizeof(T) == 8;
        if constexpr (std::floating_point<T>) {
            return float_binary(alu_for(what), is_wide, left, right);
        } else if constexpr (code::arithmetic::is_division<Operator>) {
            return divide(alu_for(what), is_wide, left, right);
        } else {
            return integer_binary(alu_for(what), is_wide, left, right);
        }
    }

    template <int Unordered, class T>
    operand compute(code::arithmetic::compare<Unordered>, const typed<T>& left, const operand& right) {
        if constexpr (std::integral<T>) return compare_longs(left, right);
        return compare_floats(sizeof(T) == 8, Unordered, left, right);
    }

    template <class T>
    operand compute(code::arithmetic::negate, const typed<T>& source) {
        if constexpr (std::integral<T>) {
            return integer_binary(alu::subtract, sizeof(T) == 8, as_constant(0), source);
        } else {
            const Xmm sign = registers_.xmm(typed_constant(T{-0.0}));
            const Xmm result = changeable_xmm(source);
            code_.xorps(result, sign);
            return in_register(result);
        }
    }

    operand compute(code::arithmetic::square_root, const operand& source) {
        const Xmm result = changeable_xmm(source);
        code_.sqrtsd(result, result);
        return in_register(result);
    }

    template <class To, class From>
    operand compute(code::arithmetic::convert<To>, const typed<From>& source) {
        if constexpr (std::floating_point<From> && std::integral<To>) {
            return truncate(sizeof(From) == 8, sizeof(To) == 8, source);
        } else if constexpr (std::floating_point<To>) {
            const auto from = [&] {
                if constexpr (std::integral<From>) return sized(registers_.gpr(source), sizeof(From) == 8);
                if constexpr (std::floating_point<From>) return registers_.xmm(source);
            }();
            const Xmm result = registers_.new_xmm();
            code_.xorps(result, result);
            if constexpr (std::integral<From>)
                sizeof(To) == 8 ? code_.cvtsi2sd(result, from) : code_.cvtsi2ss(result, from);
            if constexpr (std::floating_point<From>)
                sizeof(To) == 8 ? code_.cvtss2sd(result, from) : code_.cvtsd2ss(result, from);
            return in_register(result);
        } else {
            const Reg64 from = registers_.gpr(source);
            const Reg64 result = registers_.claim(source) ? from : registers_.new_gpr();
            if constexpr (std::same_as<To, int64>) code_.movsxd(result, from.cvt32());
            if constexpr (std::same_as<To, int32>) code_.mov(result.cvt32(), from.cvt32());
            if constexpr (std::same_as<To, std::uint16_t>) code_.movzx(result.cvt32(), from.cvt16());
            if constexpr (std::same_as<To, std::int16_t>) code_.movsx(result.cvt32(), from.cvt16());
            if constexpr (std::same_as<To, std::int8_t>) code_.movsx(result.cvt32(), from.cvt8());
            return in_register(result);
        }
    }

    /// These two give a register with the value, for a two-operand instruction to overwrite.
    Reg64 changeable_gpr(const operand& source) {
        if (registers_.location_of(source).where == residence::gpr) {
            const Reg64 own = registers_.gpr(source);
            if (registers_.claim(source)) return own;
        }
        const Reg64 copy = registers_.new_gpr();
        registers_.copy_to(copy, source);
        return copy;
    }

    Xmm changeable_xmm(const operand& source) {
        const Xmm own = registers_.xmm(source);
        if (registers_.location_of(source).where != residence::xmm || registers_.claim(source)) return own;
        const Xmm copy = registers_.new_xmm();
        code_.movaps(copy, own);
        return copy;
    }

    [[gnu::noinline]] operand integer_binary(alu what, bool is_wide, const operand& left, const operand& right) {
        const std::optional<std::uint32_t> number = registers_.immediate_of(right, is_wide);
        const Xbyak::Reg other = sized(number ? rcx : registers_.gpr(right), is_wide);
        const Reg64 result = changeable_gpr(left);
        const Xbyak::Reg to = sized(result, is_wide);
        const auto with_right = [&](auto emit) { number ? emit(*number) : emit(other); };
        const auto with_count = [&](auto emit) {
            if (number) return emit(static_cast<int>(*number & (is_wide ? 63 : 31)));
            code_.mov(ecx, other.cvt32());
            emit(cl);
        };
        switch (what) {
        case alu::add: with_right([&](const auto& by) { code_.add(to, by); }); break;
        case alu::subtract: with_right([&](const auto& by) { code_.sub(to, by); }); break;
        case alu::multiply: number ? code_.imul(to, to, static_cast<int>(*number)) : code_.imul(to, other); break;
        case alu::bit_and: with_right([&](const auto& by) { code_.and_(to, by); }); break;
        case alu::bit_or: with_right([&](const auto& by) { code_.or_(to, by); }); break;
        case alu::bit_xor: with_right([&](const auto& by) { code_.xor_(to, by); }); break;
        case alu::shift_left: with_count([&](const auto& by) { code_.shl(to, by); }); break;
        case alu::shift_right: with_count([&](const auto& by) { code_.sar(to, by); }); break;
        default: with_count([&](const auto& by) { code_.shr(to, by); });
        }
        return in_register(result);
    }

    [[gnu::noinline]] operand divide(alu what, bool is_wide, const operand& left, const operand& right) {
        const bool may_overflow =
            registers_.immediate_of(right, is_wide).value_or(-1) == static_cast<std::uint32_t>(-1);
        const Xbyak::Reg divisor = sized(registers_.gpr(right), is_wide);
        const Reg64 result = registers_.new_gpr();
        Label ordinary;
        Label done;
        registers_.copy_to(rax, left);
        if (may_overflow) {
            code_.cmp(divisor, -1);
            code_.jne(ordinary);
            code_.neg(sized(rax, is_wide));
            code_.xor_(edx, edx);
            code_.jmp(done);
        }
        code_.L(ordinary);
        is_wide ? code_.cqo() : code_.cdq();
        code_.idiv(divisor);
        code_.L(done);
        code_.mov(result, what == alu::divide ? rax : rdx);
        return in_register(result);
    }

    [[gnu::noinline]] operand float_binary(alu what, bool is_wide, const operand& left, const operand& right) {
        const Xmm other = registers_.xmm(right);
        const Xmm result = changeable_xmm(left);
        switch (what) {
        case alu::add: is_wide ? code_.addsd(result, other) : code_.addss(result, other); break;
        case alu::subtract: is_wide ? code_.subsd(result, other) : code_.subss(result, other); break;
        case alu::multiply: is_wide ? code_.mulsd(result, other) : code_.mulss(result, other); break;
        default: is_wide ? code_.divsd(result, other) : code_.divss(result, other);
        }
        return in_register(result);
    }

    /// al - cl.
    operand difference_of_flags() {
        const Reg64 result = registers_.new_gpr();
        code_.sub(al, cl);
        code_.movsx(result.cvt32(), al);
        return in_register(result);
    }

    operand compare_longs(const operand& left, const operand& right) {
        const Reg64 first = registers_.gpr(left);
        code_.cmp(first, registers_.gpr(right));
        code_.setg(al);
        code_.setl(cl);
        return difference_of_flags();
    }

    /// An unordered comparison sets the flags as "below" does.
    [[gnu::noinline]] operand compare_floats(bool is_wide, int unordered, const operand& left, const operand& right) {
        const Xmm first = registers_.xmm(unordered < 0 ? left : right);
        const Xmm second = registers_.xmm(unordered < 0 ? right : left);
        is_wide ? code_.ucomisd(first, second) : code_.ucomiss(first, second);
        code_.seta(unordered < 0 ? al : cl);
        code_.setb(unordered < 0 ? cl : al);
        return difference_of_flags();
    }

    /// The processor gives the least integer for whatever does not fit, which is right only for negative numbers.
    [[gnu::noinline]] operand truncate(bool from_double, bool to_long, const operand& source) {
        const Xmm from = registers_.xmm(source);
        const Reg64 whole = registers_.new_gpr();
        const Xbyak::Reg result = sized(whole, to_long);
        Label done;
        Label is_nan;
        from_double ? code_.cvttsd2si(result, from) : code_.cvttss2si(result, from);
        code_.cmp(result, 1);
        code_.jno(done);
        code_.xorps(xmm15, xmm15);
        from_double ? code_.ucomisd(from, xmm15) : code_.ucomiss(from, xmm15);
        code_.jp(is_nan);
        code_.jb(done);
        code_.not_(result);
        code_.jmp(done);
        code_.L(is_nan);
        code_.xor_(result, result);
        code_.L(done);
        return in_register(whole);
    }

    assembler& code_;
    register_cache& registers_;
    exit_table& exits_;
};

}  // namespace vmkit::compiler::x64::one_pass
