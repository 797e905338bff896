#pragma once

#include <unordered_map>

#include <vmkit/compiler/x64/code_generator.hpp>
#include <vmkit/compiler/x64/generator/operand_view.hpp>
#include <vmkit/compiler/x64/relaxing_assembler.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::compiler::x64::generator {

/// An assembler that knows where the register allocator has put each value, and keeps a pool of constants.
class value_assembler : public relaxing_assembler {
public:
    value_assembler(regalloc::program& allocated, const code_target& wanted)
        : relaxing_assembler{allocated.graph.arena()}, program{allocated}, target{wanted} {}

    regalloc::program& program;
    const code_target& target;
    /// From the frame pointer to the stack pointer.
    std::uint32_t frame_size = 0;

    void reset_stack_pointer() { lea(rsp, ptr[rbp - frame_size]); }

    /// Calls `emit` with an operand, as a register or memory. That emits one instruction, which ends with the
    /// operand if it could be a constant.
    void with(operand_view now, const location& read, int bits, function_ref<void(const Operand&)> emit) {
        const Xbyak::AddressFrame width{static_cast<std::uint32_t>(bits)};
        if (read.is_register())
            return is_vector(read.number) ? emit(vector(read.number)) : emit(general(read.number, bits));
        if (read.value == nullptr) return emit(width[memory_of(now)]);
        if (read.value->is(op::constant))
            return with_constant(static_cast<std::uint64_t>(read.value->number), bits, emit);
        emit(width[home_address(*read.value)]);
    }

    void with_constant(std::uint64_t number, int bits, function_ref<void(const Operand&)> emit) {
        const auto index = static_cast<std::uint32_t>(constants_.size());
        const auto [entry, is_new] = constant_indexes_.try_emplace(number, index);
        if (is_new) constants_.push_back(number);
        emit(Xbyak::AddressFrame{static_cast<std::uint32_t>(bits)}[low(RegExp{page_size})]);
        end_with_address(constants_label_, entry->second * sizeof(number));
    }

    void emit_constants() {
        if (constants_.empty()) return;
        align_to(sizeof(std::uint64_t));
        place(constants_label_);
        emit_bytes(
            {reinterpret_cast<const std::uint8_t*>(constants_.data()), constants_.size() * sizeof(std::uint64_t)});
    }

    /// What an instruction reads, which may be metadata. The next machine instruction must use it.
    RegExp memory_of(operand_view now) { return now.selected().memory.is_low ? low(now.memory()) : now.memory(); }

    /// Of an object constant, which the next instruction must use, or of a value with a slot.
    RegExp home_address(const ir::node& value) {
        return value.is(op::object_constant) ? absolute(pointer_at<root_cell>(value.number))
                                             : slot(program.home_of(value).slot);
    }

    /// May change the flags.
    void load(register_number to, const location& from) {
        if (from.number == to) return;
        if (from.is_register()) return copy(to, from.number, is_wide(*from.value));
        if (!from.value->is(op::constant)) return load(to, home_address(*from.value), is_wide(*from.value));
        const auto bits = static_cast<std::uint64_t>(from.value->number);
        if (!is_vector(to))
            return load_number(Reg64{to}, is_wide(*from.value) ? bits : static_cast<std::uint32_t>(bits));
        load_number(vector(to), is_wide(*from.value) ? bits : static_cast<std::uint32_t>(bits));
    }

    void load(register_number to, const RegExp& from, bool wide) {
        if (!is_vector(to)) return mov(general(to, wide ? 64 : 32), ptr[from]);
        wide ? movsd(vector(to), ptr[from]) : movss(vector(to), ptr[from]);
    }

    void load_number(const Reg64& to, std::uint64_t bits) { bits == 0 ? xor_(to.cvt32(), to.cvt32()) : mov(to, bits); }

    void load_number(const Xmm& to, std::uint64_t bits) {
        if (bits == 0) return xorps(to, to);
        with_constant(bits, 64, [&](const Operand& pooled) { movsd(to, pooled.getAddress()); });
    }

    void copy(register_number to, register_number from, bool wide) {
        if (to == from) return;
        if (is_vector(to)) return is_vector(from) ? movaps(vector(to), vector(from)) : movq(vector(to), Reg64{from});
        if (is_vector(from)) return movq(Reg64{to}, vector(from));
        mov(general(to, wide ? 64 : 32), general(from, wide ? 64 : 32));
    }

    /// All eight bytes.
    void store(const RegExp& to, const location& from) {
        if (from.is_register())
            return is_vector(from.number) ? movsd(ptr[to], vector(from.number)) : mov(qword[to], Reg64{from.number});
        const auto number = static_cast<std::uint64_t>(from.value->number);
        const std::uint64_t bits = is_wide(*from.value) ? number : static_cast<std::uint32_t>(number);
        if (from.value->is(op::constant) && fits_immediate(bits)) return mov(qword[to], bits);
        from.value->is(op::constant) ? load(spare_vector, from) : load(spare_vector, home_address(*from.value), true);
        movsd(ptr[to], vector(spare_vector));
    }

    Xbyak::Address stub(address stub_table::* routine) { return ptr[absolute(&(target.stubs.*routine))]; }

    void out_of_line(label start, function_ref<void()> emit) {
        begin_out_of_line();
        place(start);
        emit();
        end_out_of_line();
    }

private:
    label constants_label_ = new_label();
    ir::list<std::uint64_t> constants_{&program.graph.arena()};
    std::pmr::unordered_map<std::uint64_t, std::uint32_t> constant_indexes_{&program.graph.arena()};
};

}  // namespace vmkit::compiler::x64::generator
