#pragma once

#include <utility>

#include <vmkit/compiler/x64/generator/calls.hpp>

namespace vmkit::compiler::x64::generator {

/// The ninth layer: the ends of blocks.
class control : public calls {
public:
    using calls::calls;

protected:
    void label_blocks() {
        labels_ = code_.graph.make_array<label>(code_.blocks.size());
        for (label& each : labels_) each = new_label();
    }

    label label_of(const allocation::block& target) const { return labels_[target.place]; }

    void follow_edge() {
        const allocation::edge& only_way = *block_->successors[0];
        emit_transfers_at_once(only_way.transfers);
        if (comes_next(*only_way.to) || !only_returns(*only_way.to)) return go_to(*only_way.to);
        const instruction* const jumping = std::exchange(now_, &only_way.to->instructions[0]);
        return_value();
        now_ = jumping;
    }

    void branch() {
        const allocation::edge& taken = successor(0);
        const allocation::edge& other = successor(1);
        const when holds = evaluate(label_of(*taken.to), label_of(*other.to));
        const bool is_turned = comes_next(*taken.to) || (!comes_next(*other.to) && other.frequency > taken.frequency);
        jump(is_turned ? !holds : holds, label_of(is_turned ? *other.to : *taken.to));
        go_to(is_turned ? *taken.to : *other.to);
    }

    void switch_on() {
        const std::span<const std::int32_t> keys = block_->source->keys;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (successor(i).frequency < block_->frequency * 0.7 || !has_one_key(successor(i))) continue;
            cmp(sized(0), keys[i]);
            jump(when::equal, label_of(*successor(i).to));
            break;
        }
        search(0, keys.size());
    }

    void return_value() {
        if (!now_->operands.empty()) load(register_name::RAX, argument(0));
        leave();
        ret();
    }

    void emit_jump_tables() {
        for (const jump_table& each : tables_) {
            align_to(sizeof(std::uint32_t));
            place(each.start);
            for (const label target : each.targets) {
                dd(0);
                end_with_address(target);
            }
        }
    }

    const allocation::block* block_ = nullptr;

private:
    struct jump_table {
        label start;
        std::span<label> targets;
    };

    std::span<allocation::edge*> successors() const { return code_.edges[block_->index]; }
    const allocation::edge& successor(std::size_t index) const { return *successors()[index]; }
    bool comes_next(const allocation::block& target) const { return target.place == block_->place + 1; }

    /// Then a copy of it is hardly longer than a jump to it.
    bool only_returns(const allocation::block& target) const {
        if (target.instructions.size() != 1 || !target.transfers.empty()) return false;
        return target.instructions[0].source->is(op::return_value);
    }

    bool has_one_key(const allocation::edge& asked) const {
        constexpr std::size_t most_counted = 256;
        return successors().size() < most_counted && std::count(successors().begin(), successors().end(), &asked) == 1;
    }

    void go_to(const allocation::block& target) {
        if (!comes_next(target)) jump(label_of(target));
    }

    /// Halves the keys until they are few or dense.
    void search(std::size_t begin, std::size_t end) {
        constexpr std::size_t most_compared = 4;
        constexpr std::size_t most_entries_per_key = 4;
        const std::span<const std::int32_t> keys = block_->source->keys;
        const allocation::block& otherwise = *successors().back()->to;
        if (end - begin <= most_compared) {
            for (std::size_t i = begin; i < end; ++i) {
                cmp(sized(0), keys[i]);
                jump(when::equal, label_of(*successor(i).to));
            }
            return end == keys.size() ? go_to(otherwise) : jump(label_of(otherwise));
        }
        const auto entries = static_cast<std::size_t>(std::int64_t{keys[end - 1]} - keys[begin] + 1);
        if (entries <= most_entries_per_key * (end - begin)) return jump_by_table(begin, end, entries);
        const std::size_t middle = begin + (end - begin) / 2;
        const label upper = new_label();
        cmp(sized(0), keys[middle]);
        jump(when::not_less, upper);
        search(begin, middle);
        place(upper);
        search(middle, end);
    }

    void jump_by_table(std::size_t begin, std::size_t end, std::size_t entries) {
        const std::span<const std::int32_t> keys = block_->source->keys;
        const label otherwise = label_of(*successors().back()->to);
        const jump_table table{new_label(), code_.graph.make_array<label>(entries)};
        std::fill(table.targets.begin(), table.targets.end(), otherwise);
        for (std::size_t i = begin; i < end; ++i) table.targets[keys[i] - keys[begin]] = label_of(*successor(i).to);
        tables_.push_back(table);

        const Reg64 index = keys[begin] == 0 ? whole(0) : temporary();
        const auto offset = static_cast<std::int32_t>(-static_cast<std::uint32_t>(keys[begin]));
        if (offset != 0) lea(index.cvt32(), ptr[whole(0) + std::ptrdiff_t{offset}]);
        cmp(index.cvt32(), static_cast<std::uint32_t>(entries));
        jump(when::not_below, otherwise);
        mov(temporary().cvt32(), dword[index * sizeof(std::uint32_t) + page_size]);
        end_with_address(table.start);
        jmp(temporary());
    }

    std::span<label> labels_;
    ir::list<jump_table> tables_{&code_.graph.arena()};
};

}  // namespace vmkit::compiler::x64::generator
