#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <vmkit/compiler/x64/baseline/join_table.hpp>
#include <vmkit/compiler/x64/baseline/profile_counters.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>

namespace vmkit::compiler::x64::one_pass {

/// The primitives for jumps, switches, loops and `throw`.
class branches {
public:
    branches(assembler& out, const scope_cursor& position, register_cache& registers, exit_table& exits,
             profile_counters& counters, join_table& joins, stack_limit_member stack_limit)
        : code_{out},
          scope_{position},
          registers_{registers},
          exits_{exits},
          counters_{counters},
          joins_{joins},
          stack_limit_{stack_limit} {}

    flow jump(code::destination to) {
        joins_.go_to(scope_->index_of(to));
        return flow::moved;
    }

    template <class T>
    flow branch(code::condition asked, const typed<T>& left, const typed<T>& right, code::destination to) {
        if (registers_.constant_of(left) && registers_.constant_of(right)) {
            const auto number = [this](const operand& known) {
                return value::from_bits(registers_.location_of(known).bits).as<T>();
            };
            return branch_known(code::holds(asked, number(left), number(right)), to);
        }
        if (std::same_as<T, reference> && registers_.constant_of(right)) return branch_on_null(asked, left, to);
        compare(left, right, sizeof(T) == 8);
        jump_if(asked, joins_.edge_to(scope_->index_of(to)));
        return flow::next;
    }

    flow jump_by_table(const operand& key, std::span<const code::op::switch_case> cases, code::destination otherwise) {
        if (cases.size() < 6 || registers_.constant_of(key)) return jump_by_search(key, cases, otherwise);
        constexpr int jump_size = 5;
        Label table;
        const std::vector<const Label*> labels = switch_edges(key, cases, otherwise);
        code_.sub(eax, cases.front().key);
        code_.cmp(eax, cases.size());
        code_.jae(*labels.back(), near);
        code_.lea(rcx, ptr[rip + table]);
        code_.lea(rax, ptr[rax + rax * (jump_size - 1)]);
        code_.add(rax, rcx);
        code_.jmp(rax);
        code_.L(table);
        for (std::size_t i = 0; i < cases.size(); ++i) code_.jmp(*labels[i], near);
        return joins_.end_of_path();
    }

    flow jump_by_search(const operand& key, std::span<const code::op::switch_case> cases, code::destination otherwise) {
        if (const auto known = registers_.constant_of(key)) {
            const auto found = std::ranges::find(cases, static_cast<int32>(*known), &code::op::switch_case::key);
            return jump(found != cases.end() ? found->to : otherwise);
        }
        const std::vector<const Label*> labels = switch_edges(key, cases, otherwise);
        search(cases, labels.data(), *labels.back());
        return joins_.end_of_path();
    }

    flow start_iteration() {
        code_.cmp(rbp, qword[code_.of_thread(stack_limit_)]);
        way_out& poll = exits_.exit_and_resume();
        code_.jb(poll.start, near);
        counters_.count_iteration(poll.start);
        code_.L(poll.resume);
        return flow::next;
    }

    flow raise(const operand& exception) {
        registers_.store_word(code_.of_thread(&thread::exception), exception);
        return leave(exit_kind::threw);
    }

    flow leave(exit_kind kind) {
        code_.jmp(exits_.exit_to_interpreter(kind), near);
        return joins_.end_of_path();
    }

private:
    [[gnu::noinline]] void compare(const operand& left, const operand& right, bool is_wide) {
        const Xbyak::Reg first = sized(registers_.gpr(left), is_wide);
        const std::optional<std::uint32_t> number = registers_.immediate_of(right, is_wide);
        if (number == 0U) return code_.test(first, first);
        number ? code_.cmp(first, *number) : code_.cmp(first, sized(registers_.gpr(right), is_wide));
    }

    [[gnu::noinline]] flow branch_on_null(code::condition asked, const operand& tested, code::destination to) {
        const bool jumps_if_null = asked == code::condition::equal;
        if (registers_.facts_of(tested).is_non_null) return branch_known(!jumps_if_null, to);
        compare(tested, as_constant(0), true);
        if (!jumps_if_null) registers_.learn(tested, {.is_non_null = true});
        jump_if(asked, joins_.edge_to(scope_->index_of(to)));
        registers_.learn(tested, {.is_non_null = jumps_if_null});
        return flow::next;
    }

    flow branch_known(bool is_taken, code::destination to) {
        counters_.count_branch(is_taken);
        return is_taken ? jump(to) : flow::next;
    }

    [[gnu::noinline]] void jump_if(code::condition asked, const Label& target) {
        if (!counters_.is_on()) return emit_jump(asked, target, near);
        Label not_taken;
        emit_jump(opposite(asked), not_taken, Xbyak::CodeGenerator::T_SHORT);
        counters_.count_branch(true);
        code_.jmp(target, near);
        code_.L(not_taken);
        counters_.count_branch(false);
    }

    /// The conditions are listed in pairs.
    static code::condition opposite(code::condition asked) {
        return static_cast<code::condition>(static_cast<int>(asked) ^ 1);
    }

    void emit_jump(code::condition asked, const Label& target, Xbyak::CodeGenerator::LabelType reach) {
        switch (asked) {
        case code::condition::equal: return code_.je(target, reach);
        case code::condition::not_equal: return code_.jne(target, reach);
        case code::condition::less: return code_.jl(target, reach);
        case code::condition::greater_or_equal: return code_.jge(target, reach);
        case code::condition::greater: return code_.jg(target, reach);
        case code::condition::less_or_equal: return code_.jle(target, reach);
        }
    }

    /// Puts the key in eax. The last label is the default's.
    std::vector<const Label*> switch_edges(const operand& key, std::span<const code::op::switch_case> cases,
                                           code::destination otherwise) {
        registers_.copy_to(rax, key);
        // One edge's stores would otherwise be seen on the others.
        registers_.write_back_all(registers_.state);
        std::vector<const Label*> labels;
        labels.reserve(cases.size() + 1);
        for (const code::op::switch_case& each : cases) labels.push_back(&joins_.edge_to(scope_->index_of(each.to)));
        labels.push_back(&joins_.edge_to(scope_->index_of(otherwise)));
        return labels;
    }

    void search(std::span<const code::op::switch_case> cases, const Label* const* labels, const Label& otherwise) {
        while (cases.size() > 3) {
            const std::size_t middle = cases.size() / 2;
            Label upper_half;
            code_.cmp(eax, cases[middle].key);
            code_.jge(upper_half, near);
            search(cases.first(middle), labels, otherwise);
            code_.L(upper_half);
            cases = cases.subspan(middle);
            labels += middle;
        }
        for (const code::op::switch_case& each : cases) {
            code_.cmp(eax, each.key);
            code_.je(**labels++, near);
        }
        code_.jmp(otherwise, near);
    }

    assembler& code_;
    const scope_cursor& scope_;
    register_cache& registers_;
    exit_table& exits_;
    profile_counters& counters_;
    join_table& joins_;
    stack_limit_member stack_limit_;
};

}  // namespace vmkit::compiler::x64::one_pass
