#pragma once

#include <vmkit/compiler/x64/generator/integers.hpp>

namespace vmkit::compiler::x64::generator {

/// The fourth layer: floating-point arithmetic, and conversions.
class floats : public integers {
public:
    using integers::integers;

protected:
    void float_binary() {
        const Xmm to = floating_result();
        if (target_.cpu.avx2)
            return with(argument(1), bits_of(node()), [&](const Operand& by) { combine(to, floating(0), by); });
        const bool overwrites_right = now_->commutes && argument(1).number == now_->result;
        load(now_->result, argument(overwrites_right ? 1 : 0));
        with(argument(overwrites_right ? 0 : 1), bits_of(node()), [&](const Operand& by) { combine(to, by); });
    }

    void float_function() {
        const Xmm to = floating_result();
        const Xmm mask = vector(spare_vector);
        const std::uint64_t sign = std::uint64_t{1} << (bits_of(node()) - 1);
        if (node().is(op::fused_multiply_add)) return fused_multiply_add();
        load(now_->result, argument(0));
        switch (node().what) {
        case op::negate: load_number(mask, sign); return xorps(to, mask);
        case op::absolute: load_number(mask, sign - 1); return andps(to, mask);
        case op::square_root: return is_wide(node()) ? sqrtsd(to, to) : sqrtss(to, to);
        default: return roundsd(to, to, static_cast<std::uint8_t>(node().number));
        }
    }

    /// Of two zeros the processor gives the second, so it is asked both ways round and the signs are combined.
    void float_extreme() {
        const bool wide = is_wide(node());
        const bool is_minimum = node().is(op::minimum);
        const std::size_t other = argument(1).number == now_->result ? 0 : 1;
        const Xmm to = floating_result();
        const Xmm turned = vector(spare_vector);
        const auto keep_extreme = [&](const Xmm& kept, const Xmm& rival) {
            if (is_minimum) return wide ? minsd(kept, rival) : minss(kept, rival);
            wide ? maxsd(kept, rival) : maxss(kept, rival);
        };
        const label has_nan = new_label();
        const label done = new_label();
        load(now_->result, argument(1 - other));
        compare_floats(to, floating(other), wide);
        jump(when::parity, has_nan);
        movaps(turned, floating(other));
        keep_extreme(turned, to);
        keep_extreme(to, floating(other));
        is_minimum ? orps(to, turned) : andps(to, turned);
        place(done);
        out_of_line(has_nan, [&] {
            compare_floats(to, to, wide);
            jump(when::parity, done);
            movaps(to, floating(other));
            jump(done);
        });
    }

    void convert() {
        const ir::node& from = *argument(0).value;
        if (from.result == node().result) return load(now_->result, argument(0));
        if (!is_floating(node())) {
            if (is_floating(from)) return truncate();
            return is_wide(node()) ? movsxd(whole_result(), sized(0)) : mov(result(), whole(0).cvt32());
        }
        // These instructions keep the rest of their target, which must be zero and must not be waited for.
        const register_number to = argument(0).number == now_->result ? spare_vector : now_->result;
        xorps(vector(to), vector(to));
        if (is_floating(from)) {
            is_wide(node()) ? cvtss2sd(vector(to), floating(0)) : cvtsd2ss(vector(to), floating(0));
        } else {
            is_wide(node()) ? cvtsi2sd(vector(to), sized(0)) : cvtsi2ss(vector(to), sized(0));
        }
        copy(now_->result, to, true);
    }

    void compare_floats(const Xmm& left, const Operand& right, bool wide) {
        wide ? ucomisd(left, right) : ucomiss(left, right);
    }

    /// An unordered comparison sets the flags as "below" does.
    void three_way_compare() {
        const Xbyak::Reg8 answer = whole_result().cvt8();
        const Xbyak::Reg8 other = temporary().cvt8();
        if (!is_floating(*argument(0).value)) {
            cmp(sized(0), sized(1));
            setg(answer);
            setl(other);
        } else {
            const bool nan_is_less = node().number < 0;
            compare_floats(floating(nan_is_less ? 0 : 1), floating(nan_is_less ? 1 : 0), is_wide(*argument(0).value));
            seta(nan_is_less ? answer : other);
            setb(nan_is_less ? other : answer);
        }
        sub(answer, other);
        movsx(result(), answer);
    }

private:
    void combine(const Xmm& to, const Operand& by) {
        const bool wide = is_wide(node());
        switch (node().what) {
        case op::add: return wide ? addsd(to, by) : addss(to, by);
        case op::subtract: return wide ? subsd(to, by) : subss(to, by);
        case op::multiply: return wide ? mulsd(to, by) : mulss(to, by);
        default: return wide ? divsd(to, by) : divss(to, by);
        }
    }

    void combine(const Xmm& to, const Xmm& left, const Operand& by) {
        const bool wide = is_wide(node());
        switch (node().what) {
        case op::add: return wide ? vaddsd(to, left, by) : vaddss(to, left, by);
        case op::subtract: return wide ? vsubsd(to, left, by) : vsubss(to, left, by);
        case op::multiply: return wide ? vmulsd(to, left, by) : vmulss(to, left, by);
        default: return wide ? vdivsd(to, left, by) : vdivss(to, left, by);
        }
    }

    void fused_multiply_add() {
        const Xmm to = floating_result();
        for (const std::size_t factor : {0, 1}) {
            if (argument(factor).number != now_->result) continue;
            const Xmm other = floating(1 - factor);
            return is_wide(node()) ? vfmadd213sd(to, other, floating(2)) : vfmadd213ss(to, other, floating(2));
        }
        load(now_->result, argument(2));
        is_wide(node()) ? vfmadd231sd(to, floating(0), floating(1)) : vfmadd231ss(to, floating(0), floating(1));
    }

    /// The processor gives the least integer for whatever does not fit, which is right only for negative numbers.
    void truncate() {
        const bool from_double = is_wide(*argument(0).value);
        const label is_least = new_label();
        const label done = new_label();
        from_double ? cvttsd2si(result(), floating(0)) : cvttss2si(result(), floating(0));
        cmp(result(), 1);
        jump(when::overflow, is_least);
        place(done);
        out_of_line(is_least, [&] {
            const label is_nan = new_label();
            load_number(vector(spare_vector), 0);
            compare_floats(floating(0), vector(spare_vector), from_double);
            jump(when::parity, is_nan);
            jump(when::below, done);
            not_(result());
            jump(done);
            place(is_nan);
            load_number(whole_result(), 0);
            jump(done);
        });
    }
};

}  // namespace vmkit::compiler::x64::generator
