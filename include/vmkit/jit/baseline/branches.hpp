#pragma once

#include <deque>
#include <memory>
#include <span>
#include <vector>

#include <vmkit/jit/baseline/counting.hpp>
#include <vmkit/runtime/stopping/landing.hpp>

namespace vmkit::jit::one_pass {

/// The seventh layer: control flow. A state passes whole along the only path to an instruction. Where paths merge, each
/// first writes its slots back, and what they have in common stays in registers.
class branches : public counting {
public:
    using counting::counting;

    flow jump(code::destination to) {
        go_to(index_of(to));
        return flow::moved;
    }

    template <class T>
    flow branch(code::condition test, const typed<T>& left, const typed<T>& right, code::destination to) {
        if (constant_of(left) && constant_of(right)) {
            const auto number = [this](const operand& known) {
                return value::from_bits(location_of(known).bits).as<T>();
            };
            return branch_known(code::holds(test, number(left), number(right)), to);
        }
        if (std::same_as<T, reference> && constant_of(right)) return branch_on_null(test, left, to);
        compare(left, right, sizeof(T) == 8);
        jump_if(test, edge_to(index_of(to)));
        return flow::next;
    }

    flow jump_by_table(const operand& key, std::span<const code::op::switch_case> cases, code::destination otherwise) {
        if (cases.size() < 6 || constant_of(key)) return jump_by_search(key, cases, otherwise);
        constexpr int jump_size = 5;
        Label table;
        const std::vector<const Label*> labels = switch_edges(key, cases, otherwise);
        sub(eax, cases.front().key);
        cmp(eax, cases.size());
        jae(*labels.back(), T_NEAR);
        lea(rcx, ptr[rip + table]);
        lea(rax, ptr[rax + rax * (jump_size - 1)]);
        add(rax, rcx);
        jmp(rax);
        L(table);
        for (std::size_t i = 0; i < cases.size(); ++i) jmp(*labels[i], T_NEAR);
        return end_of_path();
    }

    flow jump_by_search(const operand& key, std::span<const code::op::switch_case> cases, code::destination otherwise) {
        if (const auto known = constant_of(key)) {
            const auto found = std::ranges::find(cases, static_cast<int32>(*known), &code::op::switch_case::key);
            return jump(found != cases.end() ? found->to : otherwise);
        }
        const std::vector<const Label*> labels = switch_edges(key, cases, otherwise);
        search(cases, labels.data(), *labels.back());
        return end_of_path();
    }

    flow start_iteration() {
        cmp(rbp, qword[of_thread(stack_limit_)]);
        way_out& poll = exit_and_resume();
        jb(poll.start, T_NEAR);
        count_turn(poll.start);
        L(poll.resume);
        return flow::next;
    }

    flow raise(const operand& exception) {
        store_word(of_thread(&thread::exception), exception);
        return leave(exit_kind::threw);
    }

protected:
    stack_limit_member stack_limit_ = &thread::stack_limit;

    /// An instruction that jumps lead to, or the end of an inlined call.
    struct join {
        Label label;
        frame_state state;
        bool is_reached = false;
    };

    flow leave(exit_kind kind) {
        jmp(exit_to_interpreter(kind), T_NEAR);
        return end_of_path();
    }

    flow end_of_path() {
        is_reachable_ = false;
        return flow::moved;
    }

    join& new_join() { return joins_.emplace_back(); }

    join& join_at(std::uint32_t index) {
        join*& found = (*joins_by_index_)[index];
        return *(found = found != nullptr ? found : &new_join());
    }

    /// Notes a path to `target`. At a merge this emits stores, which leave the flags alone.
    void arrive(join& target, frame_state arriving, bool is_merge) {
        if (is_merge) {
            write_back_all(arriving);
            for (binding& each : state_.bindings) {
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
        if (const join* const target = std::exchange(pending_jump_, nullptr)) jmp(target->label, T_NEAR);
    }

    void place_join(join& here) {
        if (pending_jump_ == &here) pending_jump_ = nullptr;
        emit_pending_jump();
        L(here.label);
        state_ = here.state;
        is_reachable_ = true;
    }

    bool is_reachable_ = true;
    /// Of the current scope.
    std::vector<join*>* joins_by_index_ = nullptr;

private:
    std::uint32_t index_of(code::destination to) const {
        return scope_->shape.graph.index_at(scope_->node().pc + to.offset);
    }

    const Label& edge_to(std::uint32_t index) {
        frame_state arriving = state_;
        prune(arriving, index);
        arrive(join_at(index), std::move(arriving), scope_->shape.is_merge(index));
        return join_at(index).label;
    }

    [[gnu::noinline]] void compare(const operand& left, const operand& right, bool is_wide) {
        const Xbyak::Reg first = sized(gpr(left), is_wide);
        const std::optional<std::uint32_t> number = immediate_of(right, is_wide);
        if (number == 0U) return test(first, first);
        number ? cmp(first, *number) : cmp(first, sized(gpr(right), is_wide));
    }

    [[gnu::noinline]] flow branch_on_null(code::condition test, const operand& tested, code::destination to) {
        const bool jumps_if_null = test == code::condition::equal;
        if (facts_of(tested).is_non_null) return branch_known(!jumps_if_null, to);
        compare(tested, as_constant(0), true);
        if (!jumps_if_null) learn(tested, {.is_non_null = true});
        jump_if(test, edge_to(index_of(to)));
        learn(tested, {.is_non_null = jumps_if_null});
        return flow::next;
    }

    flow branch_known(bool is_taken, code::destination to) {
        count_branch(is_taken);
        return is_taken ? jump(to) : flow::next;
    }

    [[gnu::noinline]] void jump_if(code::condition test, const Label& target) {
        if (counted_ == nullptr) return emit_jump(test, target, T_NEAR);
        Label not_taken;
        emit_jump(opposite(test), not_taken, T_SHORT);
        count_branch(true);
        jmp(target, T_NEAR);
        L(not_taken);
        count_branch(false);
    }

    /// The conditions are listed in pairs.
    static code::condition opposite(code::condition test) {
        return static_cast<code::condition>(static_cast<int>(test) ^ 1);
    }

    void emit_jump(code::condition test, const Label& target, LabelType reach) {
        switch (test) {
        case code::condition::equal: return je(target, reach);
        case code::condition::not_equal: return jne(target, reach);
        case code::condition::less: return jl(target, reach);
        case code::condition::greater_or_equal: return jge(target, reach);
        case code::condition::greater: return jg(target, reach);
        case code::condition::less_or_equal: return jle(target, reach);
        }
    }

    /// Puts the key in eax. The last label is the default's.
    std::vector<const Label*> switch_edges(const operand& key, std::span<const code::op::switch_case> cases,
                                           code::destination otherwise) {
        copy_to(rax, key);
        // One edge's stores would otherwise be seen on the others.
        write_back_all(state_);
        std::vector<const Label*> labels;
        labels.reserve(cases.size() + 1);
        for (const code::op::switch_case& each : cases) labels.push_back(&edge_to(index_of(each.to)));
        labels.push_back(&edge_to(index_of(otherwise)));
        return labels;
    }

    void search(std::span<const code::op::switch_case> cases, const Label* const* labels, const Label& otherwise) {
        while (cases.size() > 3) {
            const std::size_t middle = cases.size() / 2;
            Label upper_half;
            cmp(eax, cases[middle].key);
            jge(upper_half, T_NEAR);
            search(cases.first(middle), labels, otherwise);
            L(upper_half);
            cases = cases.subspan(middle);
            labels += middle;
        }
        for (const code::op::switch_case& each : cases) {
            cmp(eax, each.key);
            je(**labels++, T_NEAR);
        }
        jmp(otherwise, T_NEAR);
    }

    std::deque<join> joins_;
    const join* pending_jump_ = nullptr;
};

}  // namespace vmkit::jit::one_pass
