#pragma once

#include <algorithm>
#include <span>

#include <vmkit/compiler/x64/generator/conditions.hpp>
#include <vmkit/compiler/x64/generator/move_resolver.hpp>

namespace vmkit::compiler::x64::generator {

/// Emits the starts and ends of blocks, which are in their final order, and keeps the jump tables.
class control_flow {
public:
    control_flow(value_assembler& out, move_resolver& moves)
        : out_{out}, moves_{moves}, labels_{out.program.graph.make_array<label>(out.program.blocks.size())} {
        for (label& each : labels_) each = out.new_label();
    }

    void begin(const regalloc::block& next) {
        constexpr unsigned loop_alignment = 16;
        block_ = &next;
        if (next.is_aligned) out_.align_to(loop_alignment);
        out_.place(label_of(next));
    }

    void follow_edge() {
        const regalloc::edge& only_way = *block_->successors[0];
        moves_.emit_at_once(only_way.transfers);
        if (comes_next(*only_way.to) || !only_returns(*only_way.to)) return go_to(*only_way.to);
        return_value(operand_view{only_way.to->instructions[0]});
    }

    void branch(operand_view now) {
        const regalloc::edge& taken = successor(0);
        const regalloc::edge& other = successor(1);
        const when holds = conditions::evaluate(out_, now, label_of(*taken.to), label_of(*other.to));
        const bool is_turned = comes_next(*taken.to) || (!comes_next(*other.to) && other.frequency > taken.frequency);
        out_.jump(is_turned ? !holds : holds, label_of(is_turned ? *other.to : *taken.to));
        go_to(is_turned ? *taken.to : *other.to);
    }

    void switch_on(operand_view now) {
        const std::span<const std::int32_t> keys = block_->source->keys;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (successor(i).frequency < block_->frequency * 0.7 || !has_one_key(successor(i))) continue;
            out_.cmp(now.sized(0), keys[i]);
            out_.jump(when::equal, label_of(*successor(i).to));
            break;
        }
        search(now, 0, keys.size());
    }

    void return_value(operand_view now) {
        if (!now.selected().operands.empty()) out_.load(register_name::RAX, now.argument(0));
        out_.leave();
        out_.ret();
    }

    void emit_jump_tables() {
        for (const jump_table& each : tables_) {
            out_.align_to(sizeof(std::uint32_t));
            out_.place(each.start);
            for (const label target : each.targets) {
                out_.dd(0);
                out_.end_with_address(target);
            }
        }
    }

private:
    struct jump_table {
        label start;
        std::span<label> targets;
    };

    label label_of(const regalloc::block& target) const { return labels_[target.place]; }
    std::span<regalloc::edge*> successors() const { return out_.program.edges[block_->index]; }
    const regalloc::edge& successor(std::size_t index) const { return *successors()[index]; }
    bool comes_next(const regalloc::block& target) const { return target.place == block_->place + 1; }

    /// Then a copy of it is hardly longer than a jump to it.
    bool only_returns(const regalloc::block& target) const {
        if (target.instructions.size() != 1 || !target.transfers.empty()) return false;
        return target.instructions[0].source->is(op::return_value);
    }

    bool has_one_key(const regalloc::edge& asked) const {
        constexpr std::size_t most_counted = 256;
        return successors().size() < most_counted && std::count(successors().begin(), successors().end(), &asked) == 1;
    }

    void go_to(const regalloc::block& target) {
        if (!comes_next(target)) out_.jump(label_of(target));
    }

    /// Halves the keys until they are few or dense.
    void search(operand_view now, std::size_t begin, std::size_t end) {
        constexpr std::size_t most_compared = 4;
        constexpr std::size_t most_entries_per_key = 4;
        const std::span<const std::int32_t> keys = block_->source->keys;
        const regalloc::block& otherwise = *successors().back()->to;
        if (end - begin <= most_compared) {
            for (std::size_t i = begin; i < end; ++i) {
                out_.cmp(now.sized(0), keys[i]);
                out_.jump(when::equal, label_of(*successor(i).to));
            }
            return end == keys.size() ? go_to(otherwise) : out_.jump(label_of(otherwise));
        }
        const auto entries = static_cast<std::size_t>(std::int64_t{keys[end - 1]} - keys[begin] + 1);
        if (entries <= most_entries_per_key * (end - begin)) return jump_by_table(now, begin, end, entries);
        const std::size_t middle = begin + (end - begin) / 2;
        const label upper = out_.new_label();
        out_.cmp(now.sized(0), keys[middle]);
        out_.jump(when::not_less, upper);
        search(now, begin, middle);
        out_.place(upper);
        search(now, middle, end);
    }

    void jump_by_table(operand_view now, std::size_t begin, std::size_t end, std::size_t entries) {
        const std::span<const std::int32_t> keys = block_->source->keys;
        const label otherwise = label_of(*successors().back()->to);
        const jump_table table{out_.new_label(), out_.program.graph.make_array<label>(entries)};
        std::fill(table.targets.begin(), table.targets.end(), otherwise);
        for (std::size_t i = begin; i < end; ++i) table.targets[keys[i] - keys[begin]] = label_of(*successor(i).to);
        tables_.push_back(table);

        const Reg64 index = keys[begin] == 0 ? now.whole(0) : now.temporary();
        const auto offset = static_cast<std::int32_t>(-static_cast<std::uint32_t>(keys[begin]));
        if (offset != 0) out_.lea(index.cvt32(), ptr[now.whole(0) + std::ptrdiff_t{offset}]);
        out_.cmp(index.cvt32(), static_cast<std::uint32_t>(entries));
        out_.jump(when::not_below, otherwise);
        out_.mov(now.temporary().cvt32(), dword[out_.low(index * sizeof(std::uint32_t) + page_size)]);
        out_.end_with_address(table.start);
        if (low_base != 0)
            out_.with_constant(low_base, 64, [&](const Operand& base) { out_.add(now.temporary(), base); });
        out_.jmp(now.temporary());
    }

    value_assembler& out_;
    move_resolver& moves_;
    std::span<label> labels_;
    const regalloc::block* block_ = nullptr;
    ir::list<jump_table> tables_{&out_.program.graph.arena()};
};

}  // namespace vmkit::compiler::x64::generator
