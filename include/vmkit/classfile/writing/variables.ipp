#pragma once

#include <algorithm>
#include <stdexcept>

#include <vmkit/classfile/writing/method_writer.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

// The part of `method_writer` that keeps the frame: its variables and its stack.
namespace vmkit::classfile {

namespace writing {

/// The member for this type of a family such as `iload` to `aload`.
inline opcode typed(opcode first, std::string_view descriptor) {
    const char letter = letter_of(type_state::kind_of(type_state::widened(descriptor)));
    return static_cast<opcode>(static_cast<std::size_t>(first) + std::string_view{"IJFDL"}.find(letter));
}

}  // namespace writing

VMKIT_DECL method_writer::method_writer(class_builder& owner, const supertype_finder& common_supertype,
                                        std::uint16_t flags, const member_name& written)
    : pool_{owner.pool},
      common_supertype_{common_supertype},
      written_{written},
      code_{owner.method(flags, written.name, written.descriptor).code(0, 0)},
      state_{type_state{}} {
    if ((flags & acc_static) == 0) parameters_.push_back(new_local(descriptor_of_class(written.holder)));
    for (const std::string_view type : parameters{written.descriptor}) parameters_.push_back(new_local(type));

    state_->locals.assign(taken_slots_.size(), std::string{type_state::unusable});
    for (const local& each : parameters_) state_->locals[each.slot] = type_state::widened(each.descriptor);
    if (written.name == "<init>") state_->locals.front() = type_state::unconstructed_this;
}

VMKIT_DECL void method_writer::fail(std::string_view mistake) const {
    throw std::logic_error{formatted("{}.{} at {}: {}", written_.holder, written_.name, code_.bci(), mistake)};
}

VMKIT_DECL std::string_view method_writer::stack_type(std::size_t depth) const {
    if (!state_) return type_state::null;
    if (depth >= stack_depth()) fail("the stack is not that deep");
    return state_->stack[stack_depth() - 1 - depth];
}

VMKIT_DECL void method_writer::push(std::string_view type) {
    if (type == "V") return;
    state_->stack.emplace_back(type_state::widened(type));
    stack_slots_ += slots_of(type_state::kind_of(type));
    max_stack_slots_ = std::max(max_stack_slots_, stack_slots_);
}

VMKIT_DECL std::string method_writer::pop(basic_type expected, opcode user) {
    const basic_type wanted = size_of(expected) == 1 || size_of(expected) == 2 ? basic_type::int_ : expected;
    if (state_->stack.empty() || type_state::kind_of(stack_type()) != wanted) {
        fail(formatted("{} needs {} but finds {}", name_of(user), java_name_of(wanted),
                       state_->stack.empty() ? "nothing" : stack_type()));
    }
    return pop_slots(slots_of(wanted), user).front();
}

VMKIT_DECL std::vector<std::string> method_writer::pop_slots(unsigned count, opcode user) {
    if (count > stack_slots_) fail(formatted("{} finds too little on the stack", name_of(user)));
    std::vector<std::string> popped;
    const std::size_t left = stack_slots_ - count;
    while (stack_slots_ > left) {
        stack_slots_ -= slots_of(type_state::kind_of(stack_type()));
        popped.insert(popped.begin(), std::move(state_->stack.back()));
        state_->stack.pop_back();
    }
    if (stack_slots_ != left) fail(formatted("{} would split a long or double", name_of(user)));
    return popped;
}

VMKIT_DECL local method_writer::new_local(std::string_view descriptor) {
    const unsigned size = slots_of(basic_type_of(descriptor));
    const std::size_t slot =
        std::search_n(taken_slots_.begin(), taken_slots_.end(), size, false) - taken_slots_.begin();
    if (slot + size > UINT16_MAX) throw std::length_error{"a method cannot have more than 65535 variables"};
    taken_slots_.resize(std::max(taken_slots_.size(), slot + size));
    for (unsigned i = 0; i < size; ++i) taken_slots_[slot + i] = true;
    return {static_cast<std::uint16_t>(slot), std::string{descriptor}};
}

VMKIT_DECL void method_writer::release(const local& variable) {
    for (unsigned i = 0; i < slots_of(basic_type_of(variable.descriptor)); ++i)
        taken_slots_.at(variable.slot + i) = false;
    const auto forget = [&variable](std::optional<type_state>& state) {
        if (state && variable.slot < state->locals.size()) state->locals[variable.slot] = type_state::unusable;
    };
    forget(state_);
    for (label_record& each : labels_) forget(each.incoming);
    for (try_record& each : try_blocks_) forget(each.throughout);
}

VMKIT_DECL void method_writer::access_local(opcode family, const local& variable) {
    const opcode instruction = writing::typed(family, variable.descriptor);
    if (variable.slot <= UINT8_MAX) {
        code_.op(instruction, {static_cast<std::uint8_t>(variable.slot)});
    } else {
        code_.op(opcode::wide).op_u2(instruction, variable.slot);
    }
}

VMKIT_DECL method_writer& method_writer::load(const local& variable) {
    if (!state_) return *this;
    if (variable.slot >= state_->locals.size() || state_->locals[variable.slot] == type_state::unusable) {
        fail(formatted("variable {} is not assigned on every path", variable.slot));
    }
    access_local(opcode::iload, variable);
    push(state_->locals[variable.slot]);
    return *this;
}

VMKIT_DECL method_writer& method_writer::store(const local& variable) {
    if (!state_) return *this;
    pop(basic_type_of(variable.descriptor), writing::typed(opcode::istore, variable.descriptor));
    access_local(opcode::istore, variable);
    state_->locals.resize(taken_slots_.size(), std::string{type_state::unusable});
    state_->locals.at(variable.slot) = type_state::widened(variable.descriptor);
    return *this;
}

VMKIT_DECL method_writer& method_writer::increment(const local& variable, std::int16_t step) {
    return load(variable).push_int(step).op(opcode::iadd).store(variable);
}

VMKIT_DECL method_writer& method_writer::return_result() {
    const std::string_view result = return_descriptor(written_.descriptor);
    return op(result == "V" ? opcode::return_ : writing::typed(opcode::ireturn, result));
}

VMKIT_DECL void method_writer::finish() {
    if (state_) fail("the code runs off its end");
    if (code_.bci() > UINT16_MAX || max_stack_slots_ > UINT16_MAX) {
        throw std::length_error{formatted("{}.{} is too large for a class file", written_.holder, written_.name)};
    }
    code_.frame_size(static_cast<std::uint16_t>(max_stack_slots_), static_cast<std::uint16_t>(taken_slots_.size()));
}

}  // namespace vmkit::classfile
