#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/code/translation/operand_stack.hpp>
#include <vmkit/code/translator.hpp>

namespace vmkit::code::translation {

using classfile::opcode;

/// A load, a store, `iinc` or `ret`, in any of its spellings.
struct variable_access {
    /// `iload`, `istore`, `iinc` or `ret`.
    opcode action;
    stack_type type;
    std::uint16_t index;
    int32 increment = 0;

    [[gnu::always_inline]] static std::optional<variable_access> decode(const std::uint8_t* at) {
        using classfile::distance;
        using classfile::is_between;
        const bool is_wide = opcode{at[0]} == opcode::wide;
        const opcode spelled{at[is_wide ? 1 : 0]};
        const auto index = [&] { return is_wide ? classfile::read_u2(at + 2) : std::uint16_t{at[1]}; };
        const auto short_form = [&](opcode action, opcode first) {
            const unsigned number = distance(first, spelled);
            return variable_access{action, static_cast<stack_type>(number / 4), static_cast<std::uint16_t>(number % 4)};
        };
        const auto long_form = [&](opcode action) {
            return variable_access{action, static_cast<stack_type>(distance(action, spelled)), index()};
        };

        if (is_between(spelled, opcode::iload_0, opcode::aload_3)) return short_form(opcode::iload, opcode::iload_0);
        if (is_between(spelled, opcode::istore_0, opcode::astore_3))
            return short_form(opcode::istore, opcode::istore_0);
        if (is_between(spelled, opcode::iload, opcode::aload)) return long_form(opcode::iload);
        if (is_between(spelled, opcode::istore, opcode::astore)) return long_form(opcode::istore);
        if (spelled == opcode::ret) return long_form(opcode::ret);
        if (spelled != opcode::iinc) return std::nullopt;
        const int32 increment = is_wide ? classfile::read_s2(at + 4) : classfile::read_s1(at + 2);
        return variable_access{opcode::iinc, stack_type::int32, index(), increment};
    }
};

/// What one pass over the bytecode finds: a register for each variable that is used, and where branches lead.
class outline {
public:
    outline(const method_source& source, const classfile::code_attribute& code, assembler& registers)
        : marks_(code.bytes.size()), variables_(code.max_locals, no_register), held_reference_(code.max_locals) {
        assign_arguments(source);
        for (const classfile::exception_handler each : code.handlers) marks_[each.handler_pc] = mark::label;
        for (std::size_t bci = 0; bci < code.bytes.size(); bci += classfile::instruction_length(code.bytes, bci)) {
            if (const auto access = variable_access::decode(&code.bytes[bci])) {
                if (variables_[access->index] == no_register) variables_[access->index] = registers.new_local();
                if (access->type == stack_type::reference) held_reference_[access->index] = true;
            } else {
                mark_targets(code.bytes, bci);
            }
        }
    }

    reg variable(std::uint16_t index) const { return variables_[index]; }
    bool may_hold_reference(std::uint16_t index) const { return held_reference_[index]; }
    bool is_label(std::size_t bci) const { return marks_[bci] != mark::none; }
    bool is_loop(std::size_t bci) const { return marks_[bci] == mark::loop; }

private:
    enum class mark : std::uint8_t { none, label, loop };

    void assign_arguments(const method_source& source) {
        unsigned argument = 0;
        unsigned index = 0;
        if (!source.method.is(classfile::acc_static)) variables_[index++] = argument_register(argument++);
        for (const std::string_view type : classfile::parameters{source.file.descriptor(source.method)}) {
            variables_[index] = argument_register(argument++);
            held_reference_[index] = !is_primitive(classfile::basic_type_of(type));
            index += classfile::slots_of(classfile::basic_type_of(type));
        }
    }

    void mark_targets(classfile::byte_span bytes, std::size_t bci) {
        const auto mark_target = [&](std::int32_t offset) {
            mark& target = marks_[bci + offset];
            target = std::max(target, offset <= 0 ? mark::loop : mark::label);
        };
        const opcode spelled{bytes[bci]};
        if (classfile::is_between(spelled, opcode::ifeq, opcode::jsr) ||
            classfile::is_between(spelled, opcode::ifnull, opcode::ifnonnull)) {
            mark_target(classfile::read_s2(&bytes[bci + 1]));
        } else if (spelled == opcode::goto_w || spelled == opcode::jsr_w) {
            mark_target(classfile::read_s4(&bytes[bci + 1]));
        } else if (spelled == opcode::tableswitch || spelled == opcode::lookupswitch) {
            const classfile::switch_operands cases{bytes, bci};
            mark_target(cases.default_offset());
            for (std::size_t i = 0; i < cases.size(); ++i) mark_target(cases.offset(i));
        }
    }

    std::vector<mark> marks_;
    std::vector<reg> variables_;
    std::vector<bool> held_reference_;
};

}  // namespace vmkit::code::translation
