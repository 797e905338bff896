#pragma once

#include <vmkit/code/machine.hpp>
#include <vmkit/jit/baseline/exits.hpp>

namespace vmkit::jit::one_pass {

using code::flow;
using code::int32;
using code::int64;
using code::reference;

template <class T>
struct typed : operand {};

/// The third layer: registers and arithmetic. An int in a register has its upper half zero, and so has a float.
class values : public exits {
public:
    using exits::exits;

    template <class T>
    typed<T> read(code::in<T> source) const {
        return {{scope_->base + source.slot}};
    }

    template <class T>
    flow write(code::out<T> result, const typed<T>& written) {
        return assign_result(result.slot, written, std::floating_point<T>, std::same_as<T, reference>);
    }

    template <class T>
    static typed<T> constant(T number) {
        if constexpr (std::same_as<T, code::any>) {
            return {as_constant(static_cast<std::uint64_t>(number))};
        } else {
            return {as_constant(value{number}.bits())};
        }
    }

    template <class Operator, class... T>
    auto apply(Operator what, const typed<T>&... operands) {
        using result = decltype(Operator::apply(T{}...));
        if ((constant_of(operands) && ...) && !divides_by_zero<Operator>(operands...)) {
            return constant(Operator::apply(value::from_bits(location_of(operands).bits).template as<T>()...));
        }
        return typed<result>{compute(what, operands...)};
    }

    template <class T>
    bool check_divisor(const typed<T>& divisor) {
        if (constant_of(divisor).value_or(0) == 0) exit_if_zero(gpr(divisor));
        return true;
    }

    bool check_non_null(const operand& checked) {
        if (facts_of(checked).is_non_null) return true;
        exit_if_zero(gpr(checked));
        learn(checked, {.is_non_null = true});
        return true;
    }

    flow perform_in_runtime() {
        way_out& slow = exit_and_resume();
        jmp(slow.start, T_NEAR);
        L(slow.resume);
        state_.erase_if([this](const binding& each) { return each.slot == scope_->base + scope_->node().result; });
        return flow::next;
    }

protected:
    [[gnu::noinline]] flow assign_result(code::reg target, const operand& written, bool is_float, bool is_reference) {
        if (location_of(written).where == residence::memory) is_float ? void(xmm(written)) : void(gpr(written));
        assign(*scope_, target, written, is_reference);
        return flow::next;
    }

    static Xbyak::Reg sized(const Reg64& whole, bool is_wide) { return whole.changeBit(is_wide ? 64 : 32); }

    /// As the immediate of an instruction of that width.
    std::optional<std::uint32_t> immediate_of(const operand& source, bool is_wide) {
        const std::optional<std::uint64_t> bits = constant_of(source);
        if (!bits || (is_wide && !fits_immediate(*bits))) return std::nullopt;
        return static_cast<std::uint32_t>(*bits);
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
        return code::arithmetic::is_division<Operator> && constant_of(right) == 0U;
    }

    void exit_if_zero(const Reg64& checked) {
        test(checked, checked);
        jz(exit_to_interpreter(), T_NEAR);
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
            const Xmm sign = xmm(constant(T{-0.0}));
            const Xmm result = changeable_xmm(source);
            xorps(result, sign);
            return in_register(result);
        }
    }

    operand compute(code::arithmetic::square_root, const operand& source) {
        const Xmm result = changeable_xmm(source);
        sqrtsd(result, result);
        return in_register(result);
    }

    template <class To, class From>
    operand compute(code::arithmetic::convert<To>, const typed<From>& source) {
        if constexpr (std::floating_point<From> && std::integral<To>) {
            return truncate(sizeof(From) == 8, sizeof(To) == 8, source);
        } else if constexpr (std::floating_point<To>) {
            const auto from = [&] {
                if constexpr (std::integral<From>) return sized(gpr(source), sizeof(From) == 8);
                if constexpr (std::floating_point<From>) return xmm(source);
            }();
            const Xmm result = new_xmm();
            xorps(result, result);
            if constexpr (std::integral<From>) sizeof(To) == 8 ? cvtsi2sd(result, from) : cvtsi2ss(result, from);
            if constexpr (std::floating_point<From>) sizeof(To) == 8 ? cvtss2sd(result, from) : cvtsd2ss(result, from);
            return in_register(result);
        } else {
            const Reg64 from = gpr(source);
            const Reg64 result = claim(source) ? from : new_gpr();
            if constexpr (std::same_as<To, int64>) movsxd(result, from.cvt32());
            if constexpr (std::same_as<To, int32>) mov(result.cvt32(), from.cvt32());
            if constexpr (std::same_as<To, std::uint16_t>) movzx(result.cvt32(), from.cvt16());
            if constexpr (std::same_as<To, std::int16_t>) movsx(result.cvt32(), from.cvt16());
            if constexpr (std::same_as<To, std::int8_t>) movsx(result.cvt32(), from.cvt8());
            return in_register(result);
        }
    }

    /// These two give a register with the value, for a two-operand instruction to overwrite.
    Reg64 changeable_gpr(const operand& source) {
        if (location_of(source).where == residence::gpr) {
            const Reg64 own = gpr(source);
            if (claim(source)) return own;
        }
        const Reg64 copy = new_gpr();
        copy_to(copy, source);
        return copy;
    }

    Xmm changeable_xmm(const operand& source) {
        const Xmm own = xmm(source);
        if (location_of(source).where != residence::xmm || claim(source)) return own;
        const Xmm copy = new_xmm();
        movaps(copy, own);
        return copy;
    }

    [[gnu::noinline]] operand integer_binary(alu what, bool is_wide, const operand& left, const operand& right) {
        const std::optional<std::uint32_t> number = immediate_of(right, is_wide);
        const Xbyak::Reg other = sized(number ? rcx : gpr(right), is_wide);
        const Reg64 result = changeable_gpr(left);
        const Xbyak::Reg to = sized(result, is_wide);
        const auto with_right = [&](auto emit) { number ? emit(*number) : emit(other); };
        const auto with_count = [&](auto emit) {
            if (number) return emit(static_cast<int>(*number & (is_wide ? 63 : 31)));
            mov(ecx, other.cvt32());
            emit(cl);
        };
        switch (what) {
        case alu::add: with_right([&](const auto& by) { add(to, by); }); break;
        case alu::subtract: with_right([&](const auto& by) { sub(to, by); }); break;
        case alu::multiply: number ? imul(to, to, static_cast<int>(*number)) : imul(to, other); break;
        case alu::bit_and: with_right([&](const auto& by) { and_(to, by); }); break;
        case alu::bit_or: with_right([&](const auto& by) { or_(to, by); }); break;
        case alu::bit_xor: with_right([&](const auto& by) { xor_(to, by); }); break;
        case alu::shift_left: with_count([&](const auto& by) { shl(to, by); }); break;
        case alu::shift_right: with_count([&](const auto& by) { sar(to, by); }); break;
        default: with_count([&](const auto& by) { shr(to, by); });
        }
        return in_register(result);
    }

    [[gnu::noinline]] operand divide(alu what, bool is_wide, const operand& left, const operand& right) {
        const bool may_overflow = immediate_of(right, is_wide).value_or(-1) == static_cast<std::uint32_t>(-1);
        const Xbyak::Reg divisor = sized(gpr(right), is_wide);
        const Reg64 result = new_gpr();
        Label ordinary;
        Label done;
        copy_to(rax, left);
        if (may_overflow) {
            cmp(divisor, -1);
            jne(ordinary);
            neg(sized(rax, is_wide));
            xor_(edx, edx);
            jmp(done);
        }
        L(ordinary);
        is_wide ? cqo() : cdq();
        idiv(divisor);
        L(done);
        mov(result, what == alu::divide ? rax : rdx);
        return in_register(result);
    }

    [[gnu::noinline]] operand float_binary(alu what, bool is_wide, const operand& left, const operand& right) {
        const Xmm other = xmm(right);
        const Xmm result = changeable_xmm(left);
        switch (what) {
        case alu::add: is_wide ? addsd(result, other) : addss(result, other); break;
        case alu::subtract: is_wide ? subsd(result, other) : subss(result, other); break;
        case alu::multiply: is_wide ? mulsd(result, other) : mulss(result, other); break;
        default: is_wide ? divsd(result, other) : divss(result, other);
        }
        return in_register(result);
    }

    /// al - cl.
    operand difference_of_flags() {
        const Reg64 result = new_gpr();
        sub(al, cl);
        movsx(result.cvt32(), al);
        return in_register(result);
    }

    operand compare_longs(const operand& left, const operand& right) {
        const Reg64 first = gpr(left);
        cmp(first, gpr(right));
        setg(al);
        setl(cl);
        return difference_of_flags();
    }

    /// An unordered comparison sets the flags as "below" does.
    [[gnu::noinline]] operand compare_floats(bool is_wide, int unordered, const operand& left, const operand& right) {
        const Xmm first = xmm(unordered < 0 ? left : right);
        const Xmm second = xmm(unordered < 0 ? right : left);
        is_wide ? ucomisd(first, second) : ucomiss(first, second);
        seta(unordered < 0 ? al : cl);
        setb(unordered < 0 ? cl : al);
        return difference_of_flags();
    }

    /// The processor gives the least integer for whatever does not fit, which is right only for negative numbers.
    [[gnu::noinline]] operand truncate(bool from_double, bool to_long, const operand& source) {
        const Xmm from = xmm(source);
        const Reg64 whole = new_gpr();
        const Xbyak::Reg result = sized(whole, to_long);
        Label done;
        Label is_nan;
        from_double ? cvttsd2si(result, from) : cvttss2si(result, from);
        cmp(result, 1);
        jno(done);
        xorps(xmm15, xmm15);
        from_double ? ucomisd(from, xmm15) : ucomiss(from, xmm15);
        jp(is_nan);
        jb(done);
        not_(result);
        jmp(done);
        L(is_nan);
        xor_(result, result);
        L(done);
        return in_register(whole);
    }
};

}  // namespace vmkit::jit::one_pass
