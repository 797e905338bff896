#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <vmkit/classfile/verification/code_map.hpp>
#include <vmkit/classfile/verification/stack_map.hpp>
#include <vmkit/classfile/verification/type_system.hpp>

namespace vmkit::classfile::verification {

struct slot_range {
    std::size_t begin = SIZE_MAX;
    std::size_t end = 0;

    bool empty() const { return begin >= end; }
    static constexpr slot_range all() { return {0, SIZE_MAX}; }
};

/// The types of the locals and the operand stack before the instruction that is being checked.
class frame {
public:
    explicit frame(type_system& types) : types_{types} {}

    void reset(const code_attribute& code) {
        max_locals_ = code.max_locals;
        max_stack_ = code.max_stack;
        work_ = {};
        become({{}, {}, false});
    }

    void become(const declared_frame& declared) {
        work_.spend(declared.locals.size() + declared.stack.size());
        locals_.assign(declared.locals.begin(), declared.locals.end());
        stack_.assign(declared.stack.begin(), declared.stack.end());
        this_is_uninitialized_ = declared.this_is_uninitialized;
        changed_ = slot_range::all();
    }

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
        if (stack_.empty()) reject("Operand stack underflow");
        return stack_.back();
    }

    /// Returns the type that was there.
    type pop(type expected) {
        if (expected.is_wide() && pop_slot() != kind::second_half)
            reject("Bad type on operand stack: expected ", types_.describe(expected));
        const type found = pop_slot();
        require(found, expected, "Bad type on operand stack");
        return found;
    }

    /// Accepts an uninitialised object too.
    type pop_reference() {
        const type found = pop_slot();
        if (!found.is_reference()) reject("Bad type on operand stack: ", types_.describe(found), " is no reference");
        return found;
    }

    void discard(std::size_t slots) {
        require_whole_values(slots);
        stack_.resize(stack_.size() - slots);
    }

    void duplicate(std::size_t copied, std::size_t skipped) {
        require_whole_values(copied);
        require_whole_values(copied + skipped);
        for (std::size_t i = 0; i < copied; ++i) push_slot(stack_[stack_.size() - copied]);
        std::rotate(top(2 * copied + skipped), top(copied), stack_.end());
    }

    void swap() {
        require_whole_values(1);
        require_whole_values(2);
        std::iter_swap(top(1), top(2));
    }

    /// The type of a local, which must be of the kind that `expected` names.
    type load(std::size_t slot, basic_type expected) const {
        if (slot >= max_locals_) reject("Illegal local variable number ", slot);
        const type found = local(slot);
        if (expected == basic_type::reference ? found.is_reference() : found == primitive_type(expected)) return found;
        reject("Bad local variable type: ", types_.describe(found), " in locals[", slot, "] is no ",
               java_name_of(expected));
    }

    void store(std::size_t slot, type value) {
        const std::size_t end = slot + (value.is_wide() ? 2 : 1);
        if (end > max_locals_) reject("Local variable table overflow");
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
        work_.spend(locals_.size() + stack_.size());
        std::replace(stack_.begin(), stack_.end(), before, after);
        for (std::size_t slot = 0; slot < locals_.size(); ++slot) {
            if (locals_[slot] == before) set_local(slot, after);
        }
    }

    /// JVMS 4.10.1.4, frameIsAssignable.
    void require_match(const declared_frame& target, std::size_t target_bci) {
        require_locals_match(target, target_bci, slot_range::all());
        require_stack_match(stack_, target, target_bci);
    }

    void require_locals_match(const declared_frame& target, std::size_t target_bci, slot_range slots) {
        slots.end = std::min(slots.end, target.locals.size());
        work_.spend(slots.empty() ? 1 : slots.end - slots.begin);
        for (std::size_t slot = slots.begin; slot < slots.end; ++slot) {
            require_slot_match(local(slot), target.locals[slot], target_bci, "locals", slot);
        }
        if (this_is_uninitialized_ && !target.this_is_uninitialized) {
            reject(inconsistent, target_bci, ": 'this' is not yet initialized");
        }
    }

    void require_stack_match(std::span<const type> stack, const declared_frame& target, std::size_t target_bci) {
        if (stack.size() != target.stack.size()) reject(inconsistent, target_bci, ": the stack sizes differ");
        work_.spend(stack.size());
        for (std::size_t slot = 0; slot < stack.size(); ++slot) {
            require_slot_match(stack[slot], target.stack[slot], target_bci, "stack", slot);
        }
    }

    void require(type found, type expected, const char* complaint) const {
        if (!types_.is_assignable(found, expected)) reject(complaint, ": ", mismatch(found, expected));
    }

private:
    static constexpr const char* inconsistent = "Inconsistent stackmap frames at branch target ";

    type local(std::size_t slot) const { return slot < locals_.size() ? locals_[slot] : type{}; }
    std::vector<type>::iterator top(std::size_t slots) { return stack_.end() - static_cast<std::ptrdiff_t>(slots); }

    void set_local(std::size_t slot, type value) {
        if (std::exchange(locals_[slot], value) == value) return;
        changed_ = {std::min(changed_.begin, slot), std::max(changed_.end, slot + 1)};
    }

    void push_slot(type value) {
        if (stack_.size() >= max_stack_) reject("Operand stack overflow");
        stack_.push_back(value);
    }

    type pop_slot() {
        const type value = peek();
        stack_.pop_back();
        return value;
    }

    void require_whole_values(std::size_t slots) {
        if (slots > stack_.size()) reject("Operand stack underflow");
        if (*top(slots) == kind::second_half || std::find(top(slots), stack_.end(), type{}) != stack_.end()) {
            reject("Bad type on operand stack: the instruction would split a long or double, or move a top");
        }
    }

    void require_slot_match(type found, type expected, std::size_t target_bci, const char* area,
                            std::size_t slot) const {
        if (types_.is_assignable(found, expected)) return;
        reject(inconsistent, target_bci, ": in ", area, '[', slot, "], ", mismatch(found, expected));
    }

    std::string mismatch(type found, type expected) const {
        return concat(types_.describe(found), " is not assignable to ", types_.describe(expected));
    }

    type_system& types_;
    std::vector<type> locals_;  ///< Those past the end are `top`. A wide type and its second half always stay paired.
    std::vector<type> stack_;
    std::size_t max_locals_ = 0;
    std::size_t max_stack_ = 0;
    bool this_is_uninitialized_ = false;
    slot_range changed_;
    work_limit work_;
};

}  // namespace vmkit::classfile::verification
