#pragma once

#include <bit>

#include <vmkit/compiler/x64/generator/registers.hpp>

namespace vmkit::compiler::x64::generator {

/// An allocated instruction's operands, as xbyak has them.
class operand_view {
public:
    explicit operand_view(const instruction& selected) : selected_{&selected} {}

    const instruction& selected() const { return *selected_; }
    register_number result_number() const { return selected_->result; }
    ir::node& node() const { return *selected_->source; }
    const operand& argument(std::size_t index) const { return selected_->operands[index]; }
    Reg64 whole(std::size_t index) const { return Reg64{argument(index).number}; }
    /// As wide as its value.
    Reg sized(std::size_t index) const { return general(argument(index).number, bits_of(*argument(index).value)); }
    Xmm floating(std::size_t index) const { return vector(argument(index).number); }
    Reg64 whole_result() const { return Reg64{selected_->result}; }
    Reg result() const { return general(selected_->result, bits_of(node())); }
    Xmm floating_result() const { return vector(selected_->result); }

    bool has_immediate(std::size_t index) const {
        return argument(index).need == demand::nothing && argument(index).value != nullptr;
    }
    std::int32_t immediate(std::size_t index) const { return static_cast<std::int32_t>(argument(index).value->number); }

    Reg64 temporary(int index = 0) const {
        register_set rest = selected_->temporaries;
        for (; index > 0; --index) rest &= rest - 1;
        return Reg64{std::countr_zero(rest)};
    }

    RegExp memory() const {
        const auto& [base, index, scale, is_low, displacement] = selected_->memory;
        const RegExp start = whole(base) + static_cast<std::ptrdiff_t>(displacement);
        return index < 0 ? start : start + whole(index) * scale;
    }

private:
    const instruction* selected_;
};

}  // namespace vmkit::compiler::x64::generator
