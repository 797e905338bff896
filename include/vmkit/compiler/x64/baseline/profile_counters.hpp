#pragma once

#include <vmkit/compiler/profile/method_record.hpp>
#include <vmkit/compiler/profile/profile_cells.hpp>
#include <vmkit/compiler/x64/baseline/exit_table.hpp>
#include <vmkit/compiler/x64/object_headers.hpp>

namespace vmkit::compiler::x64::one_pass {

/// What is counted for a higher tier. With none, it emits nothing. Counting changes the flags.
class profile_counters {
public:
    profile_counters(assembler& out, const scope_cursor& position, register_cache& registers, exit_table& exits,
                     const method_record* counted)
        : code_{out}, scope_{position}, registers_{registers}, exits_{exits}, counted_{counted} {}

    bool is_on() const { return counted_ != nullptr; }

    /// Goes to `when_hot` once the method has been called enough.
    void count_call(const Label& when_hot) {
        if (counted_ == nullptr) return;
        code_.sub(countdown(), call_weight);
        code_.js(when_hot, near);
    }

    void count_iteration(const Label& when_hot) {
        if (counted_ == nullptr) return;
        code_.dec(countdown());
        code_.cmp(countdown(), -compiler::method_record::osr_iterations);
        code_.jl(when_hot, near);
    }

    /// For the current instruction, a branch.
    void count_branch(bool is_taken) {
        if (counted_ == nullptr) return;
        if (const branch_cell* cell = cells().branch_at(offset())) {
            code_.inc(dword[code_.absolute(is_taken ? &cell->taken : &cell->not_taken)]);
        }
    }

    /// If a switch leads to the current instruction.
    void count_arrival() {
        if (counted_ == nullptr || scope_->shape.arriving[scope_->index].jumps == 0) return;
        if (const arrival_cell* cell = cells().arrival_at(offset())) code_.inc(dword[code_.absolute(&cell->arrivals)]);
    }

    /// For the current instruction, a call. It changes the scratch registers.
    void count_receiver(const operand& receiver, const object_layout& layout) {
        if (counted_ == nullptr) return;
        const receiver_cell* const cell = cells().add_receivers_at(scope_->running, offset());
        if (cell == nullptr) return;
        load_class(code_, layout, rcx, registers_.gpr(receiver));
        code_.mov(edx, low_ptr{cell}.bits());
        code_.call(exits_.stub(&stub_table::count_receiver));
    }

private:
    Xbyak::Address countdown() const { return dword[code_.absolute(&counted_->countdown)]; }
    profile_cells& cells() const { return profile_cells::of(scope_->running, scope_->shape.graph); }
    std::uint32_t offset() const { return scope_->body().offset_of(scope_->node().pc); }

    assembler& code_;
    const scope_cursor& scope_;
    register_cache& registers_;
    exit_table& exits_;
    /// Of the method being compiled, if its code counts.
    const method_record* counted_;
};

}  // namespace vmkit::compiler::x64::one_pass
