#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <vmkit/code/assembler.hpp>

namespace vmkit::code::translation {

/// The first five are in the order of the typed bytecodes: iload, lload, fload, dload, aload.
enum class stack_type : std::uint8_t { int32, int64, float32, float64, reference, return_address };

template <class T>
constexpr stack_type stack_type_of = std::same_as<T, int32>    ? stack_type::int32
                                     : std::same_as<T, int64>  ? stack_type::int64
                                     : std::same_as<T, float>  ? stack_type::float32
                                     : std::same_as<T, double> ? stack_type::float64
                                                               : stack_type::reference;

/// Calls `visit` with a zero of the register type.
void with_type(stack_type type, auto visit) {
    switch (type) {
    case stack_type::int64: return visit(int64{});
    case stack_type::float32: return visit(float{});
    case stack_type::float64: return visit(double{});
    case stack_type::reference: return visit(reference{});
    default: return visit(int32{});
    }
}

/// One value, even if it is a long: the register that has it already or, with `no_register`, a constant.
struct stack_entry {
    stack_type type{};
    reg slot = no_register;
    /// A constant's bits, or which copy of a subroutine a return address leaves.
    std::uint64_t bits = 0;

    bool is_wide() const { return type == stack_type::int64 || type == stack_type::float64; }
};

/// The operand stack at translation time. Loads, constants, `dup` and `swap` only change it, and emit nothing.
class operand_stack {
public:
    explicit operand_stack(assembler& code) : code_{code} {}

    const std::vector<stack_entry>& entries() const { return entries_; }
    const stack_entry& top(std::size_t below = 0) const { return entries_[entries_.size() - 1 - below]; }
    void reset(const std::vector<stack_entry>& entries) { entries_ = entries; }
    void push(stack_entry entry) { entries_.push_back(entry); }
    void drop(std::size_t count = 1) { entries_.resize(entries_.size() - count); }
    void swap() { std::swap(entries_.back(), entries_[entries_.size() - 2]); }

    template <class T>
    void push_constant(T constant) {
        using bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
        push({stack_type_of<T>, no_register, std::bit_cast<bits>(constant)});
    }

    /// The register that the next instruction is to write. It may be one that was just popped.
    reg push_result(stack_type type) {
        push({type, unused_temporary(entries_.size())});
        return top().slot;
    }

    /// An int or long constant that fits an instruction.
    std::optional<int32> small_constant(std::size_t below = 0) const {
        const stack_entry& entry = top(below);
        const auto small = static_cast<int32>(entry.bits);
        if (entry.slot != no_register) return std::nullopt;
        if (entry.type == stack_type::int32) return small;
        if (entry.type == stack_type::int64 && static_cast<int64>(entry.bits) == small) return small;
        return std::nullopt;
    }

    /// The register of an entry, which stays on the stack.
    reg peek(std::size_t below = 0) {
        const std::size_t index = entries_.size() - 1 - below;
        if (entries_[index].slot == no_register) move_entry(index, unused_temporary(index));
        return entries_[index].slot;
    }

    /// Fills `operands`, deepest first.
    void pop_into(std::span<reg> operands) {
        for (std::size_t i = 0; i < operands.size(); ++i) operands[i] = peek(operands.size() - 1 - i);
        drop(operands.size());
    }

    template <std::size_t Count>
    std::array<reg, Count> pop() {
        std::array<reg, Count> operands{};
        pop_into(operands);
        return operands;
    }
    reg pop() { return pop<1>()[0]; }

    /// How many entries make up `words` words of the JVM's stack, starting `below` entries down.
    std::size_t entries_in(unsigned words, std::size_t below = 0) const {
        std::size_t count = 0;
        for (unsigned counted = 0; counted < words; ++count) counted += top(below + count).is_wide() ? 2 : 1;
        return count;
    }

    /// The `dup` family: copies the top `words` to beneath the `skipped_words` under them.
    void duplicate(unsigned words, unsigned skipped_words) {
        const auto copied = static_cast<std::ptrdiff_t>(entries_in(words));
        const auto skipped = static_cast<std::ptrdiff_t>(entries_in(skipped_words, copied));
        const std::vector<stack_entry> copies(entries_.end() - copied, entries_.end());
        entries_.insert(entries_.end() - copied - skipped, copies.begin(), copies.end());
    }

    /// Saves the entries that stand for a variable which is about to change.
    void before_assigning(reg variable) {
        const auto stale = std::ranges::find(entries_, variable, &stack_entry::slot);
        if (stale != entries_.end()) relocate(*stale, unused_temporary(stale - entries_.begin()));
    }

    void pop_to_variable(reg variable) {
        const stack_entry stored = top();
        if (stored.slot != variable) {
            before_assigning(variable);
            if (is_temporary(stored.slot) && code_.redirect_result(stored.slot, variable)) {
                rename(stored.slot, variable);
            } else {
                emit_copy(stored, variable);
            }
        }
        drop();
    }

    /// Puts each entry but the top `operands` in the temporary of its depth, where every path to a label has it.
    void settle(std::size_t operands = 0) {
        const std::size_t count = entries_.size() - operands;
        for (const stack_entry& entry : entries_) {
            if (!is_temporary(entry.slot)) continue;
            const std::size_t home = temporary_index(entry.slot);
            if (home < count && entries_[home].slot != entry.slot) relocate(entry, unused_temporary(count));
        }
        for (std::size_t i = 0; i < count; ++i) {
            if (entries_[i].type != stack_type::return_address && entries_[i].slot != temporary(i)) {
                move_entry(i, temporary(i));
            }
        }
    }

    reg temporary(std::size_t index) {
        while (temporaries_.size() <= index) temporaries_.push_back(code_.new_temporary());
        return temporaries_[index];
    }

private:
    bool is_temporary(reg slot) const { return !temporaries_.empty() && slot <= temporaries_.front(); }
    std::size_t temporary_index(reg slot) const { return temporaries_.front() - slot; }

    reg unused_temporary(std::size_t least) {
        for (const stack_entry& entry : entries_) {
            if (is_temporary(entry.slot)) least = std::max(least, temporary_index(entry.slot) + 1);
        }
        return temporary(least);
    }

    void emit_copy(const stack_entry& from, reg to) {
        with_type(from.type, [&]<class T>(T) {
            using bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
            if (from.slot != no_register) {
                code_.emit(op::move<T>{.result = to, .source = from.slot});
            } else {
                code_.emit(op::constant<T>{.result = to, .number = std::bit_cast<T>(static_cast<bits>(from.bits))});
            }
        });
    }

    void move_entry(std::size_t index, reg to) {
        emit_copy(entries_[index], to);
        entries_[index].slot = to;
    }

    /// Moves a register's value, and with it every entry that stands for it.
    void relocate(stack_entry moved, reg to) {
        emit_copy(moved, to);
        rename(moved.slot, to);
    }

    void rename(reg from, reg to) {
        for (stack_entry& entry : entries_) {
            if (entry.slot == from) entry.slot = to;
        }
    }

    assembler& code_;
    std::vector<stack_entry> entries_;
    std::vector<reg> temporaries_;
};

}  // namespace vmkit::code::translation
