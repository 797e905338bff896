#pragma once

#include <utility>

#include <vmkit/classfile/stack_effects.hpp>
#include <vmkit/classfile/writing/method_writer.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

// The part of `method_writer` that joins paths, and so computes the stack maps.
namespace vmkit::classfile {

namespace writing {

inline std::string name_of_label(label named) { return formatted("label {}", static_cast<std::uint32_t>(named)); }

}  // namespace writing

VMKIT_DECL std::string method_writer::mark() {
    std::string name = formatted("mark {}", marks_++);
    code_.label(name);
    return name;
}

VMKIT_DECL label method_writer::new_label() {
    labels_.emplace_back();
    return static_cast<label>(labels_.size() - 1);
}

VMKIT_DECL void method_writer::flow_to(label target) {
    label_record& record = labels_.at(static_cast<std::size_t>(target));
    if (record.is_left_out) fail(formatted("{} was placed in unreachable code", writing::name_of_label(target)));
    if (record.bci) {
        const type_state& declared = frames_.at(*record.bci);
        type_state joined = declared;
        joined.merge(*state_, common_supertype_);
        if (joined != declared) fail(formatted("the types differ from those at {}", writing::name_of_label(target)));
    } else if (record.incoming) {
        record.incoming->merge(*state_, common_supertype_);
    } else {
        record.incoming = state_;
    }
}

VMKIT_DECL method_writer& method_writer::place(label target) {
    label_record& record = labels_.at(static_cast<std::size_t>(target));
    if (record.bci || record.is_left_out) fail(formatted("{} is placed twice", writing::name_of_label(target)));
    if (state_) flow_to(target);
    state_ = std::exchange(record.incoming, std::nullopt);
    record.is_left_out = !state_;
    if (record.is_left_out) return *this;
    record.bci = code_.bci();
    code_.label(writing::name_of_label(target));
    declare_frame();
    return *this;
}

VMKIT_DECL void method_writer::declare_frame() {
    stack_slots_ = 0;
    for (const std::string& type : std::exchange(state_->stack, {})) push(type);
    frames_.insert_or_assign(code_.bci(), *state_);
    code_.frame(state_->listed_locals(), state_->stack);
    narrow_try_blocks();
}

VMKIT_DECL method_writer& method_writer::jump(opcode instruction, label target) {
    if (!state_) return *this;
    if (!is_between(instruction, opcode::ifeq, opcode::goto_) &&
        !is_between(instruction, opcode::ifnull, opcode::goto_w)) {
        fail(formatted("{} is no jump", name_of(instruction)));
    }
    for (const char operand : std::string_view{stack_effect_of(instruction).pops}) {
        pop(basic_type_of(operand), instruction);
    }
    flow_to(target);
    code_.jump(instruction, writing::name_of_label(target));
    if (!falls_through(instruction)) state_.reset();
    return *this;
}

VMKIT_DECL method_writer& method_writer::switch_on(const std::map<std::int32_t, label>& cases, label otherwise) {
    if (!state_) return *this;
    pop(basic_type::int_, opcode::lookupswitch);
    std::vector<std::pair<std::int32_t, std::string>> named_cases;
    for (const auto& [key, target] : cases) {
        flow_to(target);
        named_cases.emplace_back(key, writing::name_of_label(target));
    }
    flow_to(otherwise);
    code_.lookup_switch(named_cases, writing::name_of_label(otherwise));
    state_.reset();
    return *this;
}

VMKIT_DECL try_block method_writer::begin_try() {
    try_blocks_.push_back({.start = mark(), .end = {}, .start_bci = code_.bci(), .throughout = state_});
    return static_cast<try_block>(try_blocks_.size() - 1);
}

VMKIT_DECL void method_writer::narrow_try_blocks() {
    for (try_record& each : try_blocks_) {
        if (!each.is_open) continue;
        if (!each.throughout) each.throughout = state_;
        each.throughout->merge_locals(*state_);
    }
}

VMKIT_DECL method_writer& method_writer::end_try(try_block block) {
    try_record& record = try_blocks_.at(static_cast<std::size_t>(block));
    if (!std::exchange(record.is_open, false)) fail("a try block is ended twice");
    record.end = mark();
    if (record.start_bci == code_.bci()) record.throughout.reset();
    return *this;
}

VMKIT_DECL method_writer& method_writer::catch_(try_block block, std::string_view class_name) {
    const try_record& record = try_blocks_.at(static_cast<std::size_t>(block));
    if (record.is_open) fail("a handler is started before its try block ends");
    if (state_) fail("the code runs on into a handler");
    if (!record.throughout) return *this;
    state_ = type_state{record.throughout->locals, {descriptor_of_class(class_name)}};
    code_.handler(record.start, record.end, mark(), class_name);
    declare_frame();
    return *this;
}

}  // namespace vmkit::classfile
