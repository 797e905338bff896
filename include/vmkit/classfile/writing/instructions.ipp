#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include <vmkit/classfile/stack_effects.hpp>
#include <vmkit/classfile/writing/method_writer.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/modified_utf8.hpp>

// The part of `method_writer` that writes straight-line code.
namespace vmkit::classfile {

VMKIT_DECL method_writer& method_writer::push_constant(std::uint16_t index, std::string_view type) {
    if (!state_) return *this;
    code_.op_u2(slots_of(basic_type_of(type)) == 2 ? opcode::ldc2_w : opcode::ldc_w, index);
    push(type);
    return *this;
}

VMKIT_DECL method_writer& method_writer::push_null() { return op(opcode::aconst_null); }

VMKIT_DECL method_writer& method_writer::push_int(std::int32_t value) {
    if (!state_ || !std::in_range<std::int16_t>(value)) return push_constant(pool_.int_value(value), "I");
    code_.op_u2(opcode::sipush, static_cast<std::uint16_t>(value));
    push("I");
    return *this;
}

VMKIT_DECL method_writer& method_writer::push_long(std::int64_t value) {
    return push_constant(pool_.long_value(value), "J");
}

VMKIT_DECL method_writer& method_writer::push_float(float value) {
    return push_constant(pool_.float_value(value), "F");
}

VMKIT_DECL method_writer& method_writer::push_double(double value) {
    return push_constant(pool_.double_value(value), "D");
}

VMKIT_DECL method_writer& method_writer::push_string(std::string_view utf8) {
    return push_constant(pool_.string(modified_utf8::from_utf8(utf8)), "Ljava/lang/String;");
}

VMKIT_DECL method_writer& method_writer::push_class(std::string_view class_name) {
    return push_constant(pool_.class_(class_name), "Ljava/lang/Class;");
}

VMKIT_DECL method_writer& method_writer::op(opcode instruction) {
    using enum opcode;
    if (!state_) return *this;
    const std::array<std::uint8_t, 4> padded{static_cast<std::uint8_t>(instruction)};
    if (instruction_length(padded, 0) != 1 || local_access_at(padded.data())) {
        fail(formatted("{} needs an operand or a variable, which `op` does not take", name_of(instruction)));
    }

    if (const stack_effect effect = stack_effect_of(instruction); effect.pops != nullptr) {
        for (std::string_view left = effect.pops; !left.empty(); left.remove_suffix(1)) {
            this->pop(basic_type_of(left.back()), instruction);
        }
        push({&effect.pushes, 1});
    } else if (is_between(instruction, opcode::pop, swap)) {
        shuffle(instruction);
    } else if (is_array_load(instruction) || is_array_store(instruction)) {
        access_element(instruction);
    } else if (is_between(instruction, ireturn, areturn)) {
        this->pop(basic_type_of("IJFDL"[distance(ireturn, instruction)]), instruction);
    } else if (instruction == aconst_null) {
        push(type_state::null);
    } else if (instruction != return_) {
        this->pop(basic_type::reference, instruction);
        if (instruction == arraylength) push("I");
    }
    code_.op(instruction);
    if (!falls_through(instruction)) state_.reset();
    return *this;
}

VMKIT_DECL void method_writer::shuffle(opcode instruction) {
    if (instruction == opcode::pop || instruction == opcode::pop2) {
        pop_slots(instruction == opcode::pop ? 1 : 2, instruction);
        return;
    }
    const bool swaps = instruction == opcode::swap;
    const duplication moved = swaps ? duplication{1, 1} : duplication_of(instruction);
    const std::vector<std::string> upper = pop_slots(moved.copied, instruction);
    const std::vector<std::string> lower = pop_slots(moved.skipped, instruction);
    for (const std::string& type : upper) push(type);
    for (const std::string& type : lower) push(type);
    if (swaps) return;
    for (const std::string& type : upper) push(type);
}

VMKIT_DECL void method_writer::access_element(opcode instruction) {
    const basic_type element = element_type_of(instruction);
    if (is_array_store(instruction)) pop(element, instruction);
    pop(basic_type::int_, instruction);
    const std::string array = pop(basic_type::reference, instruction);
    if (!array.starts_with('[') && array != type_state::null) {
        fail(formatted("{} needs an array but finds {}", name_of(instruction), array));
    }
    if (is_array_store(instruction)) return;
    if (element != basic_type::reference) return push(std::string(1, letter_of(element)));
    push(array == type_state::null ? array : array.substr(1));
}

VMKIT_DECL method_writer& method_writer::duplicate() {
    return op(slots_of(type_state::kind_of(stack_type())) == 2 ? opcode::dup2 : opcode::dup);
}

VMKIT_DECL method_writer& method_writer::discard() {
    return op(slots_of(type_state::kind_of(stack_type())) == 2 ? opcode::pop2 : opcode::pop);
}

VMKIT_DECL void method_writer::pop_arguments(std::string_view descriptor, opcode user) {
    std::vector<basic_type> types;
    for (const std::string_view type : parameters{descriptor}) types.push_back(basic_type_of(type));
    for (; !types.empty(); types.pop_back()) pop(types.back(), user);
}

VMKIT_DECL void method_writer::note_constructed(const std::string& unconstructed, std::string_view class_name) {
    const bool is_this = unconstructed == type_state::unconstructed_this;
    if (!is_this && !unconstructed.starts_with('@')) fail(formatted("this {} is constructed already", unconstructed));
    const std::string constructed = descriptor_of_class(is_this ? written_.holder : class_name);
    std::ranges::replace(state_->stack, unconstructed, constructed);
    std::ranges::replace(state_->locals, unconstructed, constructed);
    narrow_try_blocks();
}

VMKIT_DECL method_writer& method_writer::member(opcode instruction, const member_name& named) {
    if (!state_) return *this;
    if (!is_between(instruction, opcode::getstatic, opcode::invokeinterface)) {
        fail(formatted("{} names no field or method", name_of(instruction)));
    }
    const bool is_call = instruction >= opcode::invokevirtual;
    const bool is_put = instruction == opcode::putstatic || instruction == opcode::putfield;
    if (is_call) pop_arguments(named.descriptor, instruction);
    if (is_put) pop(basic_type_of(named.descriptor), instruction);
    if (instruction > opcode::putstatic && instruction != opcode::invokestatic) {
        const std::string receiver = pop(basic_type::reference, instruction);
        if (named.name == "<init>") note_constructed(receiver, named.holder);
    }
    if (!is_put) push(is_call ? return_descriptor(named.descriptor) : named.descriptor);

    if (named.holder_is_interface && (instruction == opcode::invokestatic || instruction == opcode::invokespecial)) {
        code_.op_u2(instruction,
                    pool_.member_ref(constant_tag::interface_method_ref, named.holder, named.name, named.descriptor));
    } else {
        code_.member(instruction, named.holder, named.name, named.descriptor);
    }
    return *this;
}

VMKIT_DECL method_writer& method_writer::invoke_dynamic(std::uint16_t bootstrap_index, std::string_view name,
                                                        std::string_view descriptor) {
    if (!state_) return *this;
    pop_arguments(descriptor, opcode::invokedynamic);
    code_.invoke_dynamic(pool_.dynamic(bootstrap_index, name, descriptor));
    push(return_descriptor(descriptor));
    return *this;
}

VMKIT_DECL method_writer& method_writer::new_object(std::string_view class_name) {
    if (!state_) return *this;
    push(formatted("@{}", mark()));
    code_.type(opcode::new_, class_name);
    return *this;
}

VMKIT_DECL method_writer& method_writer::new_array(std::string_view element_descriptor) {
    if (!state_) return *this;
    pop(basic_type::int_, opcode::newarray);
    if (const basic_type element = basic_type_of(element_descriptor); is_primitive(element)) {
        code_.op(opcode::newarray, {static_cast<std::uint8_t>(element)});
    } else {
        code_.type(opcode::anewarray, class_name_of(element_descriptor));
    }
    push(formatted("[{}", element_descriptor));
    return *this;
}

VMKIT_DECL method_writer& method_writer::check_cast(std::string_view class_name) {
    if (state_) code_.type(opcode::checkcast, class_name);
    return upcast(class_name);
}

VMKIT_DECL method_writer& method_writer::instance_of(std::string_view class_name) {
    if (!state_) return *this;
    pop(basic_type::reference, opcode::instanceof);
    code_.type(opcode::instanceof, class_name);
    push("I");
    return *this;
}

VMKIT_DECL method_writer& method_writer::upcast(std::string_view class_name) {
    if (!state_) return *this;
    pop(basic_type::reference, opcode::checkcast);
    push(descriptor_of_class(class_name));
    return *this;
}

}  // namespace vmkit::classfile
