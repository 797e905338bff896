#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <vmkit/classfile/verification/code_map.hpp>
#include <vmkit/classfile/verification/explanation.hpp>
#include <vmkit/classfile/verification/stack_map.hpp>
#include <vmkit/classfile/verification/type_system.hpp>

namespace vmkit::classfile::verification {

struct slot_range {
    std::size_t begin = SIZE_MAX;
    std::size_t end = 0;

    bool empty() const { return begin >= end; }
    static constexpr slot_range all() { return {0, SIZE_MAX}; }
};

/// A way to reach an instruction for which the stack map declares a frame.
struct transfer {
    enum cause : std::uint8_t { falling_through, jump, exception };

    cause by;
    std::size_t bci;
    declared_frame frame;

    std::string headline() const {
        if (by == jump) return formatted("Inconsistent stackmap frames at branch target {}", bci);
        if (by == exception) return formatted("Stack map does not match the one at exception handler {}", bci);
        return "Instruction type does not match stack map";
    }
};

/// The types of the locals and the operand stack before the instruction that is being checked.
class frame {
public:
    explicit frame(type_system& types) : types_{types} {}

    void reset(const code_attribute& code) {
        max_locals_ = code.max_locals;
        max_stack_ = code.max_stack;
        stack_.resize(std::max(stack_.size(), max_stack_));
        work_ = {};
        become({{}, {}, false});
        bci_ = 0;
    }

    void begin_instruction(std::size_t bci) {
        bci_ = bci;
        depth_before_ = depth_;
    }

    void become(const declared_frame& declared) {
        work_.spend(declared.locals.size() + declared.stack.size());
        locals_.assign(declared.locals.begin(), declared.locals.end());
        std::copy(declared.stack.begin(), declared.stack.end(), stack_.begin());
        depth_ = depth_before_ = declared.stack.size();
        this_is_uninitialized_ = declared.this_is_uninitialized;
        changed_ = slot_range::all();
    }

    std::size_t bci() const { return bci_; }
    work_limit& work() { return work_; }
    std::span<const type> locals() const { return locals_; }
    bool this_is_uninitialized() const { return this_is_uninitialized_; }
    void set_this_uninitialized(bool value) { this_is_uninitialized_ = value; }
    /// The locals that may have changed since the last call.
    slot_range take_changes() { return std::exchange(changed_, {}); }

    void push(type value) {
        push_slot(value);
        if (value.is_wide()) push_slot(kind::second_half);
    }

    type peek() const {
        require_depth(1);
        return stack_[depth_ - 1];
    }

    /// Returns the type that was there.
    type pop(type expected) {
        if (expected.is_wide() && pop_slot() != kind::second_half) {
            reject_popped(bad_operand, types_.describe(expected) + "_2nd");
        }
        const type found = pop_slot();
        if (!types_.is_assignable(found, expected)) reject_popped(bad_operand, types_.describe(expected));
        return found;
    }

    /// Accepts an uninitialised object too.
    type pop_reference() {
        const type found = pop_slot();
        if (!found.is_reference()) reject_popped(bad_operand, any_reference);
        return found;
    }

    void discard(std::size_t slots) {
        require_whole_values(slots);
        depth_ -= slots;
    }

    void duplicate(std::size_t copied, std::size_t skipped) {
        require_whole_values(copied);
        require_whole_values(copied + skipped);
        for (std::size_t i = 0; i < copied; ++i) push_slot(*top(copied));
        std::rotate(top(2 * copied + skipped), top(copied), top(0));
    }

    void swap() {
        require_whole_values(1);
        require_whole_values(2);
        std::iter_swap(top(1), top(2));
    }

    /// The type of a local, which must be of the kind that `expected` names.
    type load(std::size_t slot, basic_type expected) const {
        if (slot >= max_locals_) reject_local_number(slot);
        const type found = local(slot);
        const bool is_reference = expected == basic_type::reference;
        if (is_reference ? found.is_reference() : found == primitive_type(expected)) return found;
        reject_here("Bad local variable type",
                    mismatch(place(locals_, "current frame, locals", slot),
                             is_reference ? any_reference : types_.describe(primitive_type(expected))));
    }

    void store(std::size_t slot, type value) {
        const std::size_t end = slot + (value.is_wide() ? 2 : 1);
        if (end > max_locals_) reject_local_number(slot);
        if (end > locals_.size()) {
            work_.spend(end - locals_.size());
            locals_.resize(end);
        }
        if (locals_[slot] == kind::second_half) set_local(slot - 1, kind::top);
        if (local(end) == kind::second_half) set_local(end, kind::top);
        set_local(slot, value);
        if (value.is_wide()) set_local(slot + 1, kind::second_half);
    }

    void replace_everywhere(type before, type after) {
        work_.spend(locals_.size() + depth_);
        std::replace(top(depth_), top(0), before, after);
        for (std::size_t slot = 0; slot < locals_.size(); ++slot) {
            if (locals_[slot] == before) set_local(slot, after);
        }
    }

    /// JVMS 4.10.1.4, frameIsAssignable, for a jump or for going on to the next instruction.
    void require_match(const transfer& to) { require_match(to, {top(depth_), depth_}, slot_range::all()); }

    /// The same for a handler, which has already been held against all but the `changed` locals.
    void require_handler_match(const transfer& to, type caught, slot_range changed) {
        require_match(to, {&caught, 1}, changed);
    }

    /// Blames the value that was popped last. `expected` is empty if no one type would be right.
    [[noreturn, gnu::cold]] void reject_popped(std::string_view headline, std::string_view expected = {}) const {
        reject_stack_slot(headline, depth_, expected);
    }

    static std::string mismatch(std::string_view found, std::string_view expected) {
        if (expected.empty()) return formatted("Invalid type: {}", found);
        return formatted("Type {} is not assignable to {}", found, expected);
    }

    static constexpr const char* bad_operand = "Bad type on operand stack";
    static constexpr const char* any_reference = "reference type";

private:
    type local(std::size_t slot) const { return slot < locals_.size() ? locals_[slot] : type{}; }
    type* top(std::size_t slots) { return stack_.data() + (depth_ - slots); }

    void set_local(std::size_t slot, type value) {
        if (std::exchange(locals_[slot], value) == value) return;
        changed_ = {std::min(changed_.begin, slot), std::max(changed_.end, slot + 1)};
    }

    void push_slot(type value) {
        if (depth_ >= max_stack_) reject_here("Operand stack overflow", "Exceeded max stack size.");
        stack_[depth_++] = value;
    }

    type pop_slot() {
        require_depth(1);
        return stack_[--depth_];
    }

    void require_depth(std::size_t slots) const {
        if (slots > depth_) reject_here("Operand stack underflow", "Attempt to pop empty stack.");
    }

    /// An instruction may neither split a long or a double, nor move a `top`.
    void require_whole_values(std::size_t slots) const {
        require_depth(slots);
        const std::size_t lowest = depth_ - slots;
        for (std::size_t slot = lowest; slot < depth_; ++slot) {
            if (stack_[slot] == kind::top || (slot == lowest && stack_[slot] == kind::second_half)) {
                reject_stack_slot(bad_operand, slot, "category1 type");
            }
        }
    }

    void require_match(const transfer& to, std::span<const type> stack, slot_range slots) {
        const declared_frame& target = to.frame;
        const auto refuse = [&](std::string reason, std::size_t blamed_bci) {
            const std::span<const type> shown = to.by == transfer::exception ? stack : stack_before();
            throw rejection{to.headline(), std::move(reason),
                            current_section(shown) + frame_section(types_, "Stackmap Frame", to.bci, target),
                            blamed_bci};
        };
        const auto refuse_slot = [&](std::span<const type> found, std::span<const type> declared, const char* area,
                                     std::size_t slot) {
            refuse(mismatch(place(found, formatted("current frame, {}", area), slot),
                            place(declared, formatted("stack map, {}", area), slot)),
                   to.bci);
        };

        if (stack.size() != target.stack.size()) refuse("Current frame's stack size doesn't match stackmap.", bci_);
        slots.end = std::min(slots.end, target.locals.size());
        work_.spend(stack.size() + (slots.empty() ? 1 : slots.end - slots.begin));
        for (std::size_t slot = slots.begin; slot < slots.end; ++slot) {
            if (types_.is_assignable(local(slot), target.locals[slot])) continue;
            refuse_slot(locals_, target.locals, "locals", slot);
        }
        for (std::size_t slot = 0; slot < stack.size(); ++slot) {
            if (!types_.is_assignable(stack[slot], target.stack[slot])) refuse_slot(stack, target.stack, "stack", slot);
        }
        if (this_is_uninitialized_ && !target.this_is_uninitialized) {
            refuse("Current frame's flags are not assignable to stack map frame's.", to.bci);
        }
    }

    std::span<const type> stack_before() const { return {stack_.data(), depth_before_}; }

    std::string place(std::span<const type> slots, std::string_view area, std::size_t slot) const {
        return formatted("{} ({}[{}])", describe_slot(types_, slots, slot), area, slot);
    }

    std::string current_section(std::span<const type> stack) const {
        return frame_section(types_, "Current Frame", bci_, {locals_, stack, this_is_uninitialized_});
    }

    [[noreturn, gnu::cold]] void reject_here(std::string_view headline, std::string_view reason) const {
        throw rejection{std::string{headline}, std::string{reason}, current_section(stack_before())};
    }

    [[noreturn, gnu::cold]] void reject_stack_slot(std::string_view headline, std::size_t slot,
                                                   std::string_view expected) const {
        reject_here(headline, mismatch(place(stack_, "current frame, stack", slot), expected));
    }

    [[noreturn, gnu::cold]] static void reject_local_number(std::size_t slot) {
        throw rejection{"Local variable table overflow", formatted("Local index {} is invalid", slot)};
    }

    type_system& types_;
    std::vector<type> locals_;  ///< Those past the end are `top`. A wide type and its second half always stay paired.
    /// Popping leaves a type in place, so that a rejection can show the stack as the instruction found it.
    std::vector<type> stack_;
    std::size_t depth_ = 0;
    std::size_t depth_before_ = 0;
    std::size_t bci_ = 0;
    std::size_t max_locals_ = 0;
    std::size_t max_stack_ = 0;
    bool this_is_uninitialized_ = false;
    slot_range changed_;
    work_limit work_;
};

}  // namespace vmkit::classfile::verification
