#pragma once

#include <deque>
#include <utility>
#include <vector>

#include <vmkit/compiler/x64/baseline/register_cache.hpp>

namespace vmkit::compiler::x64::one_pass {

/// An instruction that jumps lead to, or the end of an inlined call.
struct join {
    Label label;
    frame_state state;
    bool is_reached = false;
};

/// Where paths meet. A state passes whole along the only path to an instruction. Where paths merge, each first writes
/// its slots back, and what they have in common stays in registers.
class join_table {
public:
    join_table(assembler& out, const scope_cursor& position, register_cache& registers)
        : code_{out}, scope_{position}, registers_{registers} {}

    bool is_reachable() const { return is_reachable_; }

    void enter_scope() { by_index_.emplace_back(scope_->shape.graph.size()); }
    void leave_scope() { by_index_.pop_back(); }

    flow end_of_path() {
        is_reachable_ = false;
        return flow::moved;
    }

    join& new_join() { return all_.emplace_back(); }

    /// Whether a jump has led to this instruction so far.
    bool has_join_at(std::uint32_t index) const { return by_index_.back()[index] != nullptr; }

    join& join_at(std::uint32_t index) {
        join*& found = by_index_.back()[index];
        return *(found = found != nullptr ? found : &new_join());
    }

    /// Notes a path to `target`. At a merge this emits stores, which leave the flags alone.
    void arrive(join& target, frame_state arriving, bool is_merge) {
        if (is_merge) {
            registers_.write_back_all(arriving);
            for (binding& each : registers_.state.bindings) {
                const binding* const stored = arriving.find(each.slot);
                if (stored != nullptr && stored->at == each.at) each.is_dirty = false;
            }
        }
        if (std::exchange(target.is_reached, true)) return target.state.intersect(arriving);
        target.state = std::move(arriving);
    }

    /// The jump is left out if `target` is the next to be placed.
    void continue_at(join& target) {
        pending_jump_ = &target;
        end_of_path();
    }

    void go_to(std::uint32_t index) {
        edge_to(index);
        continue_at(join_at(index));
    }

    void emit_pending_jump() {
        if (const join* const target = std::exchange(pending_jump_, nullptr)) code_.jmp(target->label, near);
    }

    void place_join(join& here) {
        if (pending_jump_ == &here) pending_jump_ = nullptr;
        emit_pending_jump();
        code_.L(here.label);
        registers_.state = here.state;
        is_reachable_ = true;
    }

    const Label& edge_to(std::uint32_t index) {
        frame_state arriving = registers_.state;
        registers_.prune(arriving, index);
        arrive(join_at(index), std::move(arriving), scope_->shape.is_merge(index));
        return join_at(index).label;
    }

private:
    assembler& code_;
    const scope_cursor& scope_;
    register_cache& registers_;
    std::deque<join> all_;
    /// For each scope that is being compiled, by instruction.
    std::vector<std::vector<join*>> by_index_;
    const join* pending_jump_ = nullptr;
    bool is_reachable_ = true;
};

}  // namespace vmkit::compiler::x64::one_pass
