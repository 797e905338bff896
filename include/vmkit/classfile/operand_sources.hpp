#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/classfile/stack_effects.hpp>

namespace vmkit::classfile {

/// Finds which instruction pushed each operand, in a verified method, as far as the instruction at `goal`.
/// Like HotSpot's, the analysis sweeps forwards and stops once it has reached the goal, short of a fixed point.
class operand_sources {
public:
    operand_sources(const class_file& file, const code_attribute& code, std::size_t goal)
        : pool_{file.pool}, code_{code.bytes} {
        states_[0] = {};
        for (const exception_handler handler : code.handlers) states_.try_emplace(handler.handler_pc, state{{unknown}});
        for (std::size_t known = 0; known != states_.size();) {
            known = states_.size();
            if (!sweep(goal) || states_.contains(goal)) return;
        }
    }

    /// The bci of the one instruction that pushed the slot which lies `depth` below the top of the stack at `bci`.
    std::optional<std::size_t> source(std::size_t bci, std::size_t depth) const {
        const auto found = states_.find(bci);
        if (found == states_.end() || depth >= found->second.stack.size()) return std::nullopt;
        const std::uint16_t pusher = found->second.stack.rbegin()[static_cast<std::ptrdiff_t>(depth)];
        return pusher != unknown ? std::optional<std::size_t>{pusher} : std::nullopt;
    }

    /// Whether a store to the local can precede `bci`, which has a `source`. Only the first 64 locals are followed.
    bool is_written(std::size_t bci, std::size_t slot) const {
        return slot >= 64 || (states_.at(bci).written_locals >> slot & 1) != 0;
    }

private:
    static constexpr std::uint16_t unknown = UINT16_MAX;
    static constexpr std::size_t max_slots_copied = 10'000'000;

    struct state {
        std::vector<std::uint16_t> stack;
        std::uint64_t written_locals = 0;
    };

    /// Returns whether to go on.
    bool sweep(std::size_t goal) {
        for (std::size_t bci = 0, length = 0; bci < code_.size(); bci += length) {
            length = instruction_length(code_, bci);
            if (length == 0 || slots_copied_ > max_slots_copied) {
                states_.clear();  // Half an analysis could blame the wrong expression.
                return false;
            }
            const auto before = states_.find(bci);
            if (before == states_.end()) continue;
            if (bci == goal) return false;
            current_ = before->second;
            execute(bci);
            const opcode op{code_[bci + (opcode{code_[bci]} == opcode::wide ? 1 : 0)]};
            if (falls_through(op)) flow_to(bci + length);
            for_each_jump_target(code_, bci,
                                 [this](std::int64_t target) { flow_to(static_cast<std::size_t>(target)); });
        }
        return true;
    }

    void flow_to(std::size_t bci) {
        slots_copied_ += current_.stack.size() + 1;
        state& known = states_.try_emplace(bci, current_).first->second;
        known.written_locals |= current_.written_locals;
        for (std::size_t i = 0; i < std::min(known.stack.size(), current_.stack.size()); ++i) {
            if (known.stack[i] != current_.stack[i]) known.stack[i] = unknown;
        }
    }

    void execute(std::size_t bci) {
        const opcode op{code_[bci]};
        std::vector<std::uint16_t>& stack = current_.stack;
        if (is_between(op, opcode::dup, opcode::dup2_x2)) {
            const auto [copied, skipped] = duplication_of(op);
            if (stack.size() < copied + skipped) return;
            const std::vector<std::uint16_t> copy(stack.end() - copied, stack.end());
            stack.insert(stack.end() - copied - skipped, copy.begin(), copy.end());
        } else if (op == opcode::swap) {
            if (stack.size() >= 2) std::iter_swap(stack.end() - 1, stack.end() - 2);
        } else {
            const auto access = local_access_at(&code_[bci]);
            if (access && access->is_store && access->slot < 64) {
                current_.written_locals |= std::uint64_t{slots_of(access->type) == 2 ? 3u : 1u} << access->slot;
            }
            const auto [popped, pushed] = slot_effect_at(&code_[bci]);
            stack.resize(stack.size() - std::min<std::size_t>(popped, stack.size()));
            stack.insert(stack.end(), pushed, static_cast<std::uint16_t>(bci));
        }
    }

    struct slot_effect {
        unsigned popped;
        unsigned pushed;
    };

    slot_effect slot_effect_at(const std::uint8_t* at) const {
        using enum opcode;
        const opcode op{*at};
        if (const auto access = local_access_at(at)) {
            return access->is_store ? slot_effect{slots_of(access->type), 0} : slot_effect{0, slots_of(access->type)};
        }
        if (const stack_effect effect = stack_effect_of(op); effect.pops != nullptr) {
            unsigned popped = 0;
            for (const char letter : std::string_view{effect.pops}) popped += slots_of(basic_type_of(letter));
            return {popped, slots_of(basic_type_of(effect.pushes))};
        }
        if (is_array_load(op)) return {2, slots_of(element_type_of(op))};
        if (is_array_store(op)) return {2 + slots_of(element_type_of(op)), 0};
        if (is_between(op, getstatic, invokedynamic)) return member_effect(op, read_u2(at + 1));
        switch (op) {
        case aconst_null:
        case ldc:
        case ldc_w:
        case new_:
        case jsr:
        case jsr_w: return {0, 1};
        case ldc2_w: return {0, 2};
        case pop: return {1, 0};
        case pop2: return {2, 0};
        case newarray:
        case anewarray:
        case arraylength:
        case instanceof: return {1, 1};
        case multianewarray: return {at[3], 1};
        default: return {0, 0};  // A cast leaves its operand's source; after a return or a throw nothing matters.
        }
    }

    slot_effect member_effect(opcode op, std::uint16_t index) const {
        using enum opcode;
        const std::string_view type =
            op == invokedynamic ? pool_.dynamic(index).descriptor : pool_.member_ref(index).descriptor;
        const unsigned receiver =
            op == getstatic || op == putstatic || op == invokestatic || op == invokedynamic ? 0 : 1;
        if (op == getstatic || op == getfield) return {receiver, slots_of(basic_type_of(type))};
        if (op == putstatic || op == putfield) return {receiver + slots_of(basic_type_of(type)), 0};
        return {receiver + parameter_slots(type), slots_of(return_type(type))};
    }

    const constant_pool& pool_;
    byte_span code_;
    std::unordered_map<std::size_t, state> states_;
    state current_;
    std::size_t slots_copied_ = 0;
};

}  // namespace vmkit::classfile
