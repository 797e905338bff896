#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/verification/stack_map.hpp>
#include <vmkit/classfile/verification/type_system.hpp>
#include <vmkit/support/formatted.hpp>

// The parts of a VerifyError's message. They are laid out as HotSpot's are, since people and tools know that form.
namespace vmkit::classfile::verification {

/// A small file can declare gigabytes of frames, so a list ends once its text is this long.
constexpr std::size_t longest_list = 16'000;

inline std::string describe_slot(const type_system& types, std::span<const type> slots, std::size_t slot) {
    if (slot >= slots.size()) return types.describe(kind::top);
    if (slots[slot] == kind::second_half) return types.describe(slots[slot - 1]) + "_2nd";
    return types.describe(slots[slot]);
}

/// `{ integer, 'java/lang/String' }`.
inline std::string describe_slots(const type_system& types, std::span<const type> slots) {
    std::string text = "{";
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        if (text.size() > longest_list) return text + ", ... }";
        text += formatted("{}{}", slot == 0 ? " " : ", ", describe_slot(types, slots, slot));
    }
    return text + " }";
}

inline std::string frame_section(const type_system& types, std::string_view title, std::size_t bci,
                                 const declared_frame& shown) {
    return formatted("  {}:\n    bci: @{}\n    flags: {{ {}}}\n    locals: {}\n    stack: {}\n", title, bci,
                     shown.this_is_uninitialized ? "flagThisUninit " : "", describe_slots(types, shown.locals),
                     describe_slots(types, shown.stack));
}

inline std::string location_section(const class_file& file, const member& method, byte_span code, std::size_t bci) {
    return formatted("  Location:\n    {}.{}{} @{}: {}\n", file.name(), file.name(method), file.descriptor(method), bci,
                     bci < code.size() ? name_of(opcode{code[bci]}) : "<invalid>");
}

inline std::string bytecode_section(byte_span code) {
    constexpr std::size_t bytes_a_line = 16;
    std::string text = "  Bytecode:";
    for (std::size_t bci = 0; bci < code.size(); ++bci) {
        if (bci % bytes_a_line == 0) text += formatted("\n    {:07x}:", bci);
        text += formatted("{}{:02x}", bci % 2 == 0 ? " " : "", code[bci]);
    }
    return text + '\n';
}

inline std::string handler_section(const code_attribute& code) {
    std::string rows;
    for (const exception_handler handler : code.handlers) {
        rows += formatted("    bci [{}, {}] => handler: {}\n", handler.start_pc, handler.end_pc, handler.handler_pc);
    }
    return rows.empty() ? rows : "  Exception Handler Table:\n" + rows;
}

/// Shows what each frame means, which the table itself says only as a change to the one before.
inline std::string stack_map_section(const type_system& types, const stack_map& declared, std::size_t code_size) {
    std::string rows;
    for (std::size_t bci = 0; bci < code_size; ++bci) {
        if (!declared.has_frame(bci)) continue;
        if (rows.size() > longest_list) {
            rows += "    ...\n";
            break;
        }
        rows += formatted("    @{}: locals: {}, stack: {}\n", bci, describe_slots(types, declared[bci].locals),
                          describe_slots(types, declared[bci].stack));
    }
    return rows.empty() ? rows : "  Stackmap Table:\n" + rows;
}

}  // namespace vmkit::classfile::verification
