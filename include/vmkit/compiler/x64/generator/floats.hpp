#pragma once

#include <vmkit/compiler/x64/generator/value_assembler.hpp>

/// Floating-point arithmetic, and conversions.
namespace vmkit::compiler::x64::generator::floats {

inline void combine(value_assembler& out, operand_view now, const Xmm& to, const Operand& by) {
    const bool wide = is_wide(now.node());
    switch (now.node().what) {
    case op::add: return wide ? out.addsd(to, by) : out.addss(to, by);
    case op::subtract: return wide ? out.subsd(to, by) : out.subss(to, by);
    case op::multiply: return wide ? out.mulsd(to, by) : out.mulss(to, by);
    default: return wide ? out.divsd(to, by) : out.divss(to, by);
    }
}

inline void combine(value_assembler& out, operand_view now, const Xmm& to, const Xmm& left, const Operand& by) {
    const bool wide = is_wide(now.node());
    switch (now.node().what) {
    case op::add: return wide ? out.vaddsd(to, left, by) : out.vaddss(to, left, by);
    case op::subtract: return wide ? out.vsubsd(to, left, by) : out.vsubss(to, left, by);
    case op::multiply: return wide ? out.vmulsd(to, left, by) : out.vmulss(to, left, by);
    default: return wide ? out.vdivsd(to, left, by) : out.vdivss(to, left, by);
    }
}

inline void binary(value_assembler& out, operand_view now) {
    const Xmm to = now.floating_result();
    if (out.target.cpu.avx2)
        return out.with(now, now.argument(1), bits_of(now.node()),
                        [&](const Operand& by) { combine(out, now, to, now.floating(0), by); });
    const bool overwrites_right = now.selected().commutes && now.argument(1).number == now.result_number();
    out.load(now.result_number(), now.argument(overwrites_right ? 1 : 0));
    out.with(now, now.argument(overwrites_right ? 0 : 1), bits_of(now.node()),
             [&](const Operand& by) { combine(out, now, to, by); });
}

inline void fused_multiply_add(value_assembler& out, operand_view now) {
    const Xmm to = now.floating_result();
    for (const std::size_t factor : {0, 1}) {
        if (now.argument(factor).number != now.result_number()) continue;
        const Xmm other = now.floating(1 - factor);
        return is_wide(now.node()) ? out.vfmadd213sd(to, other, now.floating(2))
                                   : out.vfmadd213ss(to, other, now.floating(2));
    }
    out.load(now.result_number(), now.argument(2));
    is_wide(now.node()) ? out.vfmadd231sd(to, now.floating(0), now.floating(1))
                        : out.vfmadd231ss(to, now.floating(0), now.floating(1));
}

inline void function(value_assembler& out, operand_view now) {
    const Xmm to = now.floating_result();
    const Xmm mask = vector(spare_vector);
    const std::uint64_t sign = std::uint64_t{1} << (bits_of(now.node()) - 1);
    if (now.node().is(op::fused_multiply_add)) return fused_multiply_add(out, now);
    out.load(now.result_number(), now.argument(0));
    switch (now.node().what) {
    case op::negate: out.load_number(mask, sign); return out.xorps(to, mask);
    case op::absolute: out.load_number(mask, sign - 1); return out.andps(to, mask);
    case op::square_root: return is_wide(now.node()) ? out.sqrtsd(to, to) : out.sqrtss(to, to);
    default: return out.roundsd(to, to, static_cast<std::uint8_t>(now.node().number));
    }
}

inline void compare(value_assembler& out, const Xmm& left, const Operand& right, bool wide) {
    wide ? out.ucomisd(left, right) : out.ucomiss(left, right);
}

/// Of two zeros the processor gives the second, so it is asked both ways round and the signs are combined.
inline void extreme(value_assembler& out, operand_view now) {
    const bool wide = is_wide(now.node());
    const bool is_minimum = now.node().is(op::minimum);
    const std::size_t other = now.argument(1).number == now.result_number() ? 0 : 1;
    const Xmm to = now.floating_result();
    const Xmm turned = vector(spare_vector);
    const auto keep_extreme = [&](const Xmm& kept, const Xmm& rival) {
        if (is_minimum) return wide ? out.minsd(kept, rival) : out.minss(kept, rival);
        wide ? out.maxsd(kept, rival) : out.maxss(kept, rival);
    };
    const label has_nan = out.new_label();
    const label done = out.new_label();
    out.load(now.result_number(), now.argument(1 - other));
    compare(out, to, now.floating(other), wide);
    out.jump(when::parity, has_nan);
    out.movaps(turned, now.floating(other));
    keep_extreme(turned, to);
    keep_extreme(to, now.floating(other));
    is_minimum ? out.orps(to, turned) : out.andps(to, turned);
    out.place(done);
    out.out_of_line(has_nan, [&] {
        compare(out, to, to, wide);
        out.jump(when::parity, done);
        out.movaps(to, now.floating(other));
        out.jump(done);
    });
}

/// The processor gives the least integer for whatever does not fit, which is right only for negative numbers.
inline void truncate(value_assembler& out, operand_view now) {
    const bool from_double = is_wide(*now.argument(0).value);
    const label is_least = out.new_label();
    const label done = out.new_label();
    from_double ? out.cvttsd2si(now.result(), now.floating(0)) : out.cvttss2si(now.result(), now.floating(0));
    out.cmp(now.result(), 1);
    out.jump(when::overflow, is_least);
    out.place(done);
    out.out_of_line(is_least, [&] {
        const label is_nan = out.new_label();
        out.load_number(vector(spare_vector), 0);
        compare(out, now.floating(0), vector(spare_vector), from_double);
        out.jump(when::parity, is_nan);
        out.jump(when::below, done);
        out.not_(now.result());
        out.jump(done);
        out.place(is_nan);
        out.load_number(now.whole_result(), 0);
        out.jump(done);
    });
}

inline void convert(value_assembler& out, operand_view now) {
    const ir::node& from = *now.argument(0).value;
    if (from.result == now.node().result) return out.load(now.result_number(), now.argument(0));
    if (!is_floating(now.node())) {
        if (is_floating(from)) return truncate(out, now);
        return is_wide(now.node()) ? out.movsxd(now.whole_result(), now.sized(0))
                                   : out.mov(now.result(), now.whole(0).cvt32());
    }
    // These instructions keep the rest of their target, which must be zero and must not be waited for.
    const register_number to = now.argument(0).number == now.result_number() ? spare_vector : now.result_number();
    out.xorps(vector(to), vector(to));
    if (is_floating(from)) {
        is_wide(now.node()) ? out.cvtss2sd(vector(to), now.floating(0)) : out.cvtsd2ss(vector(to), now.floating(0));
    } else {
        is_wide(now.node()) ? out.cvtsi2sd(vector(to), now.sized(0)) : out.cvtsi2ss(vector(to), now.sized(0));
    }
    out.copy(now.result_number(), to, true);
}

/// An unordered comparison sets the flags as "below" does.
inline void three_way_compare(value_assembler& out, operand_view now) {
    const Xbyak::Reg8 answer = now.whole_result().cvt8();
    const Xbyak::Reg8 other = now.temporary().cvt8();
    if (!is_floating(*now.argument(0).value)) {
        out.cmp(now.sized(0), now.sized(1));
        out.setg(answer);
        out.setl(other);
    } else {
        const bool nan_is_less = now.node().number < 0;
        compare(out, now.floating(nan_is_less ? 0 : 1), now.floating(nan_is_less ? 1 : 0),
                is_wide(*now.argument(0).value));
        out.seta(nan_is_less ? answer : other);
        out.setb(nan_is_less ? other : answer);
    }
    out.sub(answer, other);
    out.movsx(now.result(), answer);
}

}  // namespace vmkit::compiler::x64::generator::floats
