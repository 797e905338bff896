#pragma once

#include <algorithm>
#include <unordered_map>

#include <vmkit/compiler/x64/code_generator.hpp>
#include <vmkit/compiler/x64/generator/registers.hpp>
#include <vmkit/compiler/x64/relaxing_assembler.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::compiler::x64::generator {

using Xbyak::Operand;
using Xbyak::Reg;
using Xbyak::Reg32;

/// The emitter's first layer: the current instruction's operands as xbyak has them, and loads and stores of them.
class places : public relaxing_assembler {
public:
    places(allocation::program& code, const code_target& target)
        : relaxing_assembler{code.graph.arena()}, code_{code}, target_{target} {}

protected:
    static bool is_vector(register_number number) { return number >= allocation::first_vector_register; }
    static Xmm vector(register_number number) { return Xmm{number - allocation::first_vector_register}; }
    static Reg general(register_number number, int bits) { return Reg64{number}.changeBit(bits); }

    ir::node& node() const { return *now_->source; }
    const operand& argument(std::size_t index) const { return now_->operands[index]; }
    Reg64 whole(std::size_t index) const { return Reg64{argument(index).number}; }
    /// As wide as its value.
    Reg sized(std::size_t index) const { return general(argument(index).number, bits_of(*argument(index).value)); }
    Xmm floating(std::size_t index) const { return vector(argument(index).number); }
    Reg64 whole_result() const { return Reg64{now_->result}; }
    Reg result() const { return general(now_->result, bits_of(node())); }
    Xmm floating_result() const { return vector(now_->result); }

    bool has_immediate(std::size_t index) const {
        return argument(index).need == demand::nothing && argument(index).value != nullptr;
    }
    std::int32_t immediate(std::size_t index) const { return static_cast<std::int32_t>(argument(index).value->number); }

    Reg64 temporary(int index = 0) const {
        register_set rest = now_->temporaries;
        for (; index > 0; --index) rest &= rest - 1;
        return Reg64{std::countr_zero(rest)};
    }

    RegExp memory() const {
        const auto& [base, index, scale, displacement] = now_->memory;
        const RegExp start = whole(base) + static_cast<std::ptrdiff_t>(displacement);
        return index < 0 ? start : start + whole(index) * scale;
    }

    /// Calls `emit` with a register or memory. The instruction must end with that operand if it could be a constant.
    void with(const location& read, int bits, function_ref<void(const Operand&)> emit) {
        const Xbyak::AddressFrame width{static_cast<std::uint32_t>(bits)};
        if (read.is_register())
            return is_vector(read.number) ? emit(vector(read.number)) : emit(general(read.number, bits));
        if (read.value == nullptr) return emit(width[memory()]);
        if (read.value->is(op::constant))
            return with_constant(static_cast<std::uint64_t>(read.value->number), bits, emit);
        emit(width[home_address(*read.value)]);
    }

    void with_constant(std::uint64_t number, int bits, function_ref<void(const Operand&)> emit) {
        const auto index = static_cast<std::uint32_t>(constants_.size());
        const auto [entry, is_new] = constant_indexes_.try_emplace(number, index);
        if (is_new) constants_.push_back(number);
        emit(Xbyak::AddressFrame{static_cast<std::uint32_t>(bits)}[RegExp{page_size}]);
        end_with_address(constants_label_, entry->second * sizeof(number));
    }

    void emit_constants() {
        if (constants_.empty()) return;
        align_to(sizeof(std::uint64_t));
        place(constants_label_);
        emit_bytes(
            {reinterpret_cast<const std::uint8_t*>(constants_.data()), constants_.size() * sizeof(std::uint64_t)});
    }

    /// Of an object constant or a value with a slot.
    RegExp home_address(const ir::node& value) const {
        return value.is(op::object_constant) ? RegExp{static_cast<std::size_t>(value.number)}
                                             : slot(code_.home_of(value).slot);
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

    Xbyak::Address stub(address stub_table::* routine) const { return ptr[absolute(&(target_.stubs.*routine))]; }

    void out_of_line(label start, function_ref<void()> emit) {
        begin_out_of_line();
        place(start);
        emit();
        end_out_of_line();
    }

    allocation::program& code_;
    const code_target& target_;
    const instruction* now_ = nullptr;

private:
    label constants_label_ = new_label();
    ir::list<std::uint64_t> constants_{&code_.graph.arena()};
    std::pmr::unordered_map<std::uint64_t, std::uint32_t> constant_indexes_{&code_.graph.arena()};
};

}  // namespace vmkit::compiler::x64::generator
