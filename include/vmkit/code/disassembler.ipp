#pragma once

#include <string>

#include <vmkit/code/flow_graph.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::code {

namespace detail {

/// Arguments are a0, a1...; local variables v0...; temporaries t0...
struct operand_printer {
    const body& code;
    std::uint32_t offset;
    std::string& text;

    std::string name_of(reg slot) const {
        if (slot == no_register) return "void";
        if (slot > 0) return formatted("a{}", slot - argument_register(0));
        if (code.is_temporary(slot)) return formatted("t{}", own_index(slot) - code.local_count);
        return formatted("v{}", own_index(slot));
    }

    template <class T>
    std::string spell(in<T> input) const {
        return name_of(input.slot);
    }
    template <class T>
    std::string spell(out<T> result) const {
        return name_of(result.slot) + " <-";
    }
    template <class T>
    std::string spell(immediate<T> constant) const {
        if constexpr (std::same_as<T, reference>) {
            return "null";
        } else {
            return std::to_string(constant.get());
        }
    }
    static std::string spell(memory_order order) { return std::string{code::name_of(order)}; }
    std::string spell(destination to) const { return formatted("@{}", offset + to.offset); }
    std::string spell(std::integral auto number) const { return formatted("#{}", number); }

    void operator()(const auto&... operands) const { ((text += ' ', text += spell(operands)), ...); }
};

}  // namespace detail

VMKIT_DECL std::string disassemble(const body& code) {
    std::string text;
    for (std::uint32_t offset = 0; offset < code.size; text += '\n') {
        text += formatted("{}: ", offset);
        const detail::operand_printer printer{code, offset, text};
        offset += visit_instruction(code.start + offset, [&printer]<class Op>(const Op& instruction) {
            printer.text += Op::name;
            instruction.operands(printer);
            return size_of(instruction);
        });
    }
    return text;
}

}  // namespace vmkit::code
