#pragma once

#include <vmkit/compiler/method_record.hpp>
#include <vmkit/compiler/profile_cells.hpp>
#include <vmkit/jit/baseline/types.hpp>

namespace vmkit::jit::one_pass {

/// The sixth layer: what is counted for a higher tier. With none, it emits nothing. Counting changes the flags.
class counting : public types {
public:
    using types::types;

protected:
    /// Goes to `when_hot` once the method has been called enough.
    void count_call(const Label& when_hot) {
        if (counted_ == nullptr) return;
        sub(countdown(), call_weight);
        js(when_hot, T_NEAR);
    }

    void count_turn(const Label& when_hot) {
        if (counted_ == nullptr) return;
        dec(countdown());
        cmp(countdown(), -compiler::method_record::long_loop_turns);
        jl(when_hot, T_NEAR);
    }

    /// For the current instruction, a branch.
    void count_branch(bool is_taken) {
        if (counted_ == nullptr) return;
        if (const compiler::branch_cell* cell = cells().branch_at(offset())) {
            inc(dword[absolute(is_taken ? &cell->taken : &cell->not_taken)]);
        }
    }

    /// If a switch leads to the current instruction.
    void count_arrival() {
        if (counted_ == nullptr || scope_->shape.arriving[scope_->index].jumps == 0) return;
        if (const compiler::arrival_cell* cell = cells().arrival_at(offset())) inc(dword[absolute(&cell->arrivals)]);
    }

    /// For the current instruction, a call. It changes the scratch registers.
    void count_receiver(const operand& receiver) {
        if (counted_ == nullptr) return;
        const compiler::receiver_cell* const cell = cells().add_receivers_at(scope_->running, offset());
        if (cell == nullptr) return;
        mov(ecx, class_word(gpr(receiver)));
        mov(edx, low_ptr{cell}.bits());
        call(stub(&compiler::stub_table::count_receiver));
    }

    /// Of the method being compiled, if its code counts.
    const compiler::method_record* counted_ = nullptr;

private:
    Xbyak::Address countdown() const { return dword[absolute(&counted_->countdown)]; }
    compiler::profile_cells& cells() const { return compiler::profile_cells::of(scope_->running, scope_->shape.graph); }
    std::uint32_t offset() const { return scope_->body().offset_of(scope_->node().pc); }
};

}  // namespace vmkit::jit::one_pass
