#pragma once

#include <bit>

#include <vmkit/compiler/x64/generator/value_assembler.hpp>

/// Integer arithmetic.
namespace vmkit::compiler::x64::generator::integers {

void combine(value_assembler& out, operand_view now, const auto& by) {
    switch (now.node().what) {
    case op::add: return out.add(now.result(), by);
    case op::subtract: return out.sub(now.result(), by);
    case op::bit_and: return out.and_(now.result(), by);
    case op::bit_or: return out.or_(now.result(), by);
    default: return out.xor_(now.result(), by);
    }
}

inline void multiply(value_assembler& out, const Reg& to, const Reg& from, std::int32_t factor) {
    const Reg64 term{from.getIdx()};
    if (factor == 2 || factor == 3 || factor == 5 || factor == 9) return out.lea(to, ptr[term + term * (factor - 1)]);
    if (factor <= 0 || !std::has_single_bit(static_cast<std::uint32_t>(factor))) return out.imul(to, from, factor);
    if (to.getIdx() != from.getIdx()) out.mov(to, from);
    out.shl(to, std::countr_zero(static_cast<std::uint32_t>(factor)));
}

inline void binary_with_immediate(value_assembler& out, operand_view now, std::int32_t number) {
    const operand& left = now.argument(0);
    if (now.node().is(op::multiply)) return multiply(out, now.result(), now.sized(0), number);
    if (left.is_register()) {
        if (now.node().is(op::add) && left.number != now.result_number())
            return out.lea(now.result(), ptr[now.whole(0) + std::ptrdiff_t{number}]);
        if (now.node().is(op::bit_and) && number == 0xFF)
            return out.movzx(now.whole_result().cvt32(), now.whole(0).cvt8());
        if (now.node().is(op::bit_and) && number == 0xFFFF)
            return out.movzx(now.whole_result().cvt32(), now.whole(0).cvt16());
    }
    out.load(now.result_number(), left);
    if (now.node().is(op::bit_xor) && number == -1) return out.not_(now.result());
    combine(out, now, static_cast<std::uint32_t>(number));
}

inline void binary(value_assembler& out, operand_view now) {
    if (now.selected().form == instruction::variant::address) return out.lea(now.result(), ptr[now.memory()]);
    if (now.has_immediate(1)) return binary_with_immediate(out, now, now.immediate(1));
    const bool is_turned = now.selected().commutes && now.argument(1).number == now.result_number();
    const operand& left = now.argument(is_turned ? 1 : 0);
    const operand& right = now.argument(is_turned ? 0 : 1);
    if (now.node().is(op::add) && left.is_register() && right.is_register() && left.number != now.result_number()) {
        return out.lea(now.result(), ptr[now.whole(0) + now.whole(1)]);
    }
    out.load(now.result_number(), left);
    out.with(now, right, bits_of(now.node()), [&](const Operand& by) {
        now.node().is(op::multiply) ? out.imul(now.result(), by) : combine(out, now, by);
    });
}

void shift_result(value_assembler& out, operand_view now, const auto& count) {
    switch (now.node().what) {
    case op::shift_left: return out.shl(now.result(), count);
    case op::shift_right: return out.sar(now.result(), count);
    case op::rotate_left: return out.rol(now.result(), count);
    default: return out.shr(now.result(), count);
    }
}

inline void shift_by_constant(value_assembler& out, operand_view now, int count) {
    const bool changes_register = now.argument(0).number != now.result_number();
    if (changes_register && now.node().is(op::rotate_left) && out.target.cpu.bmi2) {
        return out.rorx(Xbyak::Reg32e{now.result_number(), bits_of(now.node())}, now.sized(0),
                        static_cast<std::uint8_t>(-count & (bits_of(now.node()) - 1)));
    }
    out.load(now.result_number(), now.argument(0));
    if (count != 0) shift_result(out, now, count);
}

inline void shift(value_assembler& out, operand_view now) {
    if (now.has_immediate(1)) return shift_by_constant(out, now, now.immediate(1) & (bits_of(now.node()) - 1));
    if (now.selected().clobbered != 0) {
        out.load(register_name::RCX, now.argument(1));
        out.load(now.result_number(), now.argument(0));
        return shift_result(out, now, cl);
    }
    const Xbyak::Reg32e to{now.result_number(), bits_of(now.node())};
    const Xbyak::Reg32e count{now.argument(1).number, bits_of(now.node())};
    if (now.node().is(op::shift_left)) return out.shlx(to, now.sized(0), count);
    now.node().is(op::shift_right) ? out.sarx(to, now.sized(0), count) : out.shrx(to, now.sized(0), count);
}

/// A negative dividend gets the divisor less one added, which rounds the quotient towards zero.
inline void divide_by_shifting(value_assembler& out, operand_view now, int count) {
    const int bits = bits_of(now.node());
    out.mov(now.result(), now.sized(0));
    if (count == 0) return;
    if (count > 1) out.sar(now.result(), bits - 1);
    out.shr(now.result(), bits - count);
    out.add(now.result(), now.sized(0));
    out.sar(now.result(), count);
}

/// Granlund and Montgomery's method: multiply by the reciprocal, rounded up, and add one if the dividend is
/// negative.
inline void divide_by_multiplying(value_assembler& out, operand_view now, std::uint64_t divisor) {
    __extension__ using wide_product = unsigned __int128;
    const int bits = bits_of(now.node());
    const int scale = static_cast<int>(std::bit_width(divisor)) + bits - 1;
    const auto reciprocal = static_cast<std::uint64_t>((wide_product{1} << scale) / divisor + 1);
    const Reg64 other = is_wide(now.node()) ? rax : now.temporary();
    out.mov(other, reciprocal);
    if (is_wide(now.node())) {
        // The reciprocal has 64 bits, so `imul` takes it for negative.
        out.imul(now.whole(0));
        out.add(rdx, now.whole(0));
        out.sar(rdx, scale - 64);
    } else {
        out.movsxd(now.whole_result(), now.sized(0));
        out.imul(now.whole_result(), other);
        out.sar(now.whole_result(), scale);
    }
    out.mov(other.changeBit(bits), now.sized(0));
    out.shr(other.changeBit(bits), bits - 1);
    out.add(now.result(), other.changeBit(bits));
}

inline void divide_by_constant(value_assembler& out, operand_view now, std::int64_t divisor) {
    const std::uint64_t magnitude =
        divisor < 0 ? -static_cast<std::uint64_t>(divisor) : static_cast<std::uint64_t>(divisor);
    const bool is_power_of_two = std::has_single_bit(magnitude);
    is_power_of_two ? divide_by_shifting(out, now, std::countr_zero(magnitude))
                    : divide_by_multiplying(out, now, magnitude);
    if (now.node().is(op::divide)) return divisor < 0 ? out.neg(now.result()) : void();
    if (is_power_of_two) {
        out.shl(now.result(), std::countr_zero(magnitude));
        out.neg(now.result());
    } else if (out.fits_immediate(-magnitude)) {
        out.imul(now.result(), now.result(), static_cast<std::int32_t>(-magnitude));
    } else {
        out.mov(rax, -magnitude);
        out.imul(now.result(), rax);
    }
    out.add(now.result(), now.sized(0));
}

inline void division(value_assembler& out, operand_view now) {
    if (now.has_immediate(1)) return divide_by_constant(out, now, now.argument(1).value->signed_value());
    out.load(register_name::RAX, now.argument(0));
    // The processor faults on the least integer divided by -1.
    const label by_minus_one = out.new_label();
    const label done = out.new_label();
    out.cmp(now.sized(1), -1);
    out.jump(when::equal, by_minus_one);
    is_wide(now.node()) ? out.cqo() : out.cdq();
    out.idiv(now.sized(1));
    out.place(done);
    out.out_of_line(by_minus_one, [&] {
        now.node().is(op::divide) ? out.neg(now.result()) : out.xor_(edx, edx);
        out.jump(done);
    });
}

inline void extreme(value_assembler& out, operand_view now) {
    const std::size_t other = now.argument(1).number == now.result_number() ? 0 : 1;
    out.load(now.result_number(), now.argument(1 - other));
    out.cmp(now.result(), now.sized(other));
    now.node().is(op::minimum) ? out.cmovg(now.result(), now.sized(other)) : out.cmovl(now.result(), now.sized(other));
}

inline void function(value_assembler& out, operand_view now) {
    switch (now.node().what) {
    case op::negate: out.load(now.result_number(), now.argument(0)); return out.neg(now.result());
    case op::reverse_bytes:
        out.load(now.result_number(), now.argument(0));
        return out.bswap(Xbyak::Reg32e{now.result_number(), bits_of(now.node())});
    case op::absolute:
        out.load(now.result_number(), now.argument(0));
        out.neg(now.result());
        return out.cmovs(now.result(), now.sized(0));
    case op::leading_zeros: return out.lzcnt(general(now.result_number(), now.sized(0).getBit()), now.sized(0));
    case op::trailing_zeros: return out.tzcnt(general(now.result_number(), now.sized(0).getBit()), now.sized(0));
    case op::bit_count: return out.popcnt(general(now.result_number(), now.sized(0).getBit()), now.sized(0));
    case op::multiply_high: out.load(register_name::RAX, now.argument(0)); return out.imul(now.whole(1));
    default: return extreme(out, now);
    }
}

inline void narrow(value_assembler& out, operand_view now) {
    const Reg32 from = now.whole(0).cvt32();
    switch (now.node().stored) {
    case ir::storage::int8: return out.movsx(now.result(), from.cvt8());
    case ir::storage::int16: return out.movsx(now.result(), from.cvt16());
    case ir::storage::uint16: return out.movzx(now.result(), from.cvt16());
    default: return out.load(now.result_number(), now.argument(0));
    }
}

}  // namespace vmkit::compiler::x64::generator::integers
