#pragma once

#include <vmkit/compiler/x64/generator/transfers.hpp>

namespace vmkit::compiler::x64::generator {

/// The third layer: integer arithmetic.
class integers : public transfers {
public:
    using transfers::transfers;

protected:
    void integer_binary() {
        if (now_->form == instruction::variant::address) return lea(result(), ptr[memory()]);
        if (has_immediate(1)) return binary_with_immediate(immediate(1));
        const bool is_turned = now_->commutes && argument(1).number == now_->result;
        const operand& left = argument(is_turned ? 1 : 0);
        const operand& right = argument(is_turned ? 0 : 1);
        if (node().is(op::add) && left.is_register() && right.is_register() && left.number != now_->result) {
            return lea(result(), ptr[whole(0) + whole(1)]);
        }
        load(now_->result, left);
        with(right, bits_of(node()),
             [&](const Operand& by) { node().is(op::multiply) ? imul(result(), by) : combine(by); });
    }

    void shift() {
        if (has_immediate(1)) return shift_by_constant(immediate(1) & (bits_of(node()) - 1));
        if (now_->clobbered != 0) {
            load(register_name::RCX, argument(1));
            load(now_->result, argument(0));
            return shift_result(cl);
        }
        const Xbyak::Reg32e to{now_->result, bits_of(node())};
        const Xbyak::Reg32e count{argument(1).number, bits_of(node())};
        if (node().is(op::shift_left)) return shlx(to, sized(0), count);
        node().is(op::shift_right) ? sarx(to, sized(0), count) : shrx(to, sized(0), count);
    }

    void integer_division() {
        if (has_immediate(1)) return divide_by_constant(argument(1).value->signed_value());
        load(register_name::RAX, argument(0));
        // The processor faults on the least integer divided by -1.
        const label by_minus_one = new_label();
        const label done = new_label();
        cmp(sized(1), -1);
        jump(when::equal, by_minus_one);
        is_wide(node()) ? cqo() : cdq();
        idiv(sized(1));
        place(done);
        out_of_line(by_minus_one, [&] {
            node().is(op::divide) ? neg(result()) : xor_(edx, edx);
            jump(done);
        });
    }

    void integer_function() {
        switch (node().what) {
        case op::negate: load(now_->result, argument(0)); return neg(result());
        case op::reverse_bytes:
            load(now_->result, argument(0));
            return bswap(Xbyak::Reg32e{now_->result, bits_of(node())});
        case op::absolute:
            load(now_->result, argument(0));
            neg(result());
            return cmovs(result(), sized(0));
        case op::leading_zeros: return lzcnt(general(now_->result, sized(0).getBit()), sized(0));
        case op::trailing_zeros: return tzcnt(general(now_->result, sized(0).getBit()), sized(0));
        case op::bit_count: return popcnt(general(now_->result, sized(0).getBit()), sized(0));
        case op::multiply_high: load(register_name::RAX, argument(0)); return imul(whole(1));
        default: return extreme();
        }
    }

    void narrow() {
        const Reg32 from = whole(0).cvt32();
        switch (node().stored) {
        case ir::storage::int8: return movsx(result(), from.cvt8());
        case ir::storage::int16: return movsx(result(), from.cvt16());
        case ir::storage::uint16: return movzx(result(), from.cvt16());
        default: return load(now_->result, argument(0));
        }
    }

private:
    void combine(const auto& by) {
        switch (node().what) {
        case op::add: return add(result(), by);
        case op::subtract: return sub(result(), by);
        case op::bit_and: return and_(result(), by);
        case op::bit_or: return or_(result(), by);
        default: return xor_(result(), by);
        }
    }

    void binary_with_immediate(std::int32_t number) {
        const operand& left = argument(0);
        if (node().is(op::multiply)) return multiply(result(), sized(0), number);
        if (left.is_register()) {
            if (node().is(op::add) && left.number != now_->result)
                return lea(result(), ptr[whole(0) + std::ptrdiff_t{number}]);
            if (node().is(op::bit_and) && number == 0xFF) return movzx(whole_result().cvt32(), whole(0).cvt8());
            if (node().is(op::bit_and) && number == 0xFFFF) return movzx(whole_result().cvt32(), whole(0).cvt16());
        }
        load(now_->result, left);
        if (node().is(op::bit_xor) && number == -1) return not_(result());
        combine(static_cast<std::uint32_t>(number));
    }

    void multiply(const Reg& to, const Reg& from, std::int32_t factor) {
        const Reg64 term{from.getIdx()};
        if (factor == 2 || factor == 3 || factor == 5 || factor == 9) return lea(to, ptr[term + term * (factor - 1)]);
        if (factor <= 0 || !std::has_single_bit(static_cast<std::uint32_t>(factor))) return imul(to, from, factor);
        if (to.getIdx() != from.getIdx()) mov(to, from);
        shl(to, std::countr_zero(static_cast<std::uint32_t>(factor)));
    }

    void shift_by_constant(int count) {
        const bool moves = argument(0).number != now_->result;
        if (moves && node().is(op::rotate_left) && target_.cpu.bmi2) {
            return rorx(Xbyak::Reg32e{now_->result, bits_of(node())}, sized(0),
                        static_cast<std::uint8_t>(-count & (bits_of(node()) - 1)));
        }
        load(now_->result, argument(0));
        if (count != 0) shift_result(count);
    }

    void shift_result(const auto& count) {
        switch (node().what) {
        case op::shift_left: return shl(result(), count);
        case op::shift_right: return sar(result(), count);
        case op::rotate_left: return rol(result(), count);
        default: return shr(result(), count);
        }
    }

    void extreme() {
        const std::size_t other = argument(1).number == now_->result ? 0 : 1;
        load(now_->result, argument(1 - other));
        cmp(result(), sized(other));
        node().is(op::minimum) ? cmovg(result(), sized(other)) : cmovl(result(), sized(other));
    }

    void divide_by_constant(std::int64_t divisor) {
        const std::uint64_t magnitude =
            divisor < 0 ? -static_cast<std::uint64_t>(divisor) : static_cast<std::uint64_t>(divisor);
        const bool is_power_of_two = std::has_single_bit(magnitude);
        is_power_of_two ? divide_by_shifting(std::countr_zero(magnitude)) : divide_by_multiplying(magnitude);
        if (node().is(op::divide)) return divisor < 0 ? neg(result()) : void();
        if (is_power_of_two) {
            shl(result(), std::countr_zero(magnitude));
            neg(result());
        } else if (fits_immediate(-magnitude)) {
            imul(result(), result(), static_cast<std::int32_t>(-magnitude));
        } else {
            mov(rax, -magnitude);
            imul(result(), rax);
        }
        add(result(), sized(0));
    }

    /// A negative dividend gets the divisor less one added, which rounds the quotient towards zero.
    void divide_by_shifting(int count) {
        const int bits = bits_of(node());
        mov(result(), sized(0));
        if (count == 0) return;
        if (count > 1) sar(result(), bits - 1);
        shr(result(), bits - count);
        add(result(), sized(0));
        sar(result(), count);
    }

    /// Granlund and Montgomery's method: multiply by the reciprocal, rounded up, and add one if the dividend is
    /// negative.
    void divide_by_multiplying(std::uint64_t divisor) {
        __extension__ using wide_product = unsigned __int128;
        const int bits = bits_of(node());
        const int scale = static_cast<int>(std::bit_width(divisor)) + bits - 1;
        const auto reciprocal = static_cast<std::uint64_t>((wide_product{1} << scale) / divisor + 1);
        const Reg64 other = is_wide(node()) ? rax : temporary();
        mov(other, reciprocal);
        if (is_wide(node())) {
            // The reciprocal has 64 bits, so `imul` takes it for negative.
            imul(whole(0));
            add(rdx, whole(0));
            sar(rdx, scale - 64);
        } else {
            movsxd(whole_result(), sized(0));
            imul(whole_result(), other);
            sar(whole_result(), scale);
        }
        mov(other.changeBit(bits), sized(0));
        shr(other.changeBit(bits), bits - 1);
        add(result(), other.changeBit(bits));
    }
};

}  // namespace vmkit::compiler::x64::generator
