#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <vmkit/classfile/bytes.hpp>

namespace vmkit::classfile {

// clang-format off
/// JVMS 6.5, in numerical order. C++ keywords take a trailing underscore.
enum class opcode : std::uint8_t {
    nop, aconst_null, iconst_m1, iconst_0, iconst_1, iconst_2, iconst_3, iconst_4, iconst_5, lconst_0, lconst_1,
    fconst_0, fconst_1, fconst_2, dconst_0, dconst_1, bipush, sipush, ldc, ldc_w, ldc2_w, iload, lload, fload, dload,
    aload, iload_0, iload_1, iload_2, iload_3, lload_0, lload_1, lload_2, lload_3, fload_0, fload_1, fload_2, fload_3,
    dload_0, dload_1, dload_2, dload_3, aload_0, aload_1, aload_2, aload_3, iaload, laload, faload, daload, aaload,
    baload, caload, saload, istore, lstore, fstore, dstore, astore, istore_0, istore_1, istore_2, istore_3, lstore_0,
    lstore_1, lstore_2, lstore_3, fstore_0, fstore_1, fstore_2, fstore_3, dstore_0, dstore_1, dstore_2, dstore_3,
    astore_0, astore_1, astore_2, astore_3, iastore, lastore, fastore, dastore, aastore, bastore, castore, sastore,
    pop, pop2, dup, dup_x1, dup_x2, dup2, dup2_x1, dup2_x2, swap, iadd, ladd, fadd, dadd, isub, lsub, fsub, dsub,
    imul, lmul, fmul, dmul, idiv, ldiv, fdiv, ddiv, irem, lrem, frem, drem, ineg, lneg, fneg, dneg, ishl, lshl, ishr,
    lshr, iushr, lushr, iand, land, ior, lor, ixor, lxor, iinc, i2l, i2f, i2d, l2i, l2f, l2d, f2i, f2l, f2d, d2i, d2l,
    d2f, i2b, i2c, i2s, lcmp, fcmpl, fcmpg, dcmpl, dcmpg, ifeq, ifne, iflt, ifge, ifgt, ifle, if_icmpeq, if_icmpne,
    if_icmplt, if_icmpge, if_icmpgt, if_icmple, if_acmpeq, if_acmpne, goto_, jsr, ret, tableswitch, lookupswitch,
    ireturn, lreturn, freturn, dreturn, areturn, return_, getstatic, putstatic, getfield, putfield, invokevirtual,
    invokespecial, invokestatic, invokeinterface, invokedynamic, new_, newarray, anewarray, arraylength, athrow,
    checkcast, instanceof, monitorenter, monitorexit, wide, multianewarray, ifnull, ifnonnull, goto_w, jsr_w,
};

inline constexpr std::size_t opcode_count = 202;

namespace detail {

inline constexpr const char* opcode_names[opcode_count] = {
    "nop", "aconst_null", "iconst_m1", "iconst_0", "iconst_1", "iconst_2", "iconst_3", "iconst_4", "iconst_5",
    "lconst_0", "lconst_1", "fconst_0", "fconst_1", "fconst_2", "dconst_0", "dconst_1", "bipush", "sipush", "ldc",
    "ldc_w", "ldc2_w", "iload", "lload", "fload", "dload", "aload", "iload_0", "iload_1", "iload_2", "iload_3",
    "lload_0", "lload_1", "lload_2", "lload_3", "fload_0", "fload_1", "fload_2", "fload_3", "dload_0", "dload_1",
    "dload_2", "dload_3", "aload_0", "aload_1", "aload_2", "aload_3", "iaload", "laload", "faload", "daload",
    "aaload", "baload", "caload", "saload", "istore", "lstore", "fstore", "dstore", "astore", "istore_0", "istore_1",
    "istore_2", "istore_3", "lstore_0", "lstore_1", "lstore_2", "lstore_3", "fstore_0", "fstore_1", "fstore_2",
    "fstore_3", "dstore_0", "dstore_1", "dstore_2", "dstore_3", "astore_0", "astore_1", "astore_2", "astore_3",
    "iastore", "lastore", "fastore", "dastore", "aastore", "bastore", "castore", "sastore", "pop", "pop2", "dup",
    "dup_x1", "dup_x2", "dup2", "dup2_x1", "dup2_x2", "swap", "iadd", "ladd", "fadd", "dadd", "isub", "lsub", "fsub",
    "dsub", "imul", "lmul", "fmul", "dmul", "idiv", "ldiv", "fdiv", "ddiv", "irem", "lrem", "frem", "drem", "ineg",
    "lneg", "fneg", "dneg", "ishl", "lshl", "ishr", "lshr", "iushr", "lushr", "iand", "land", "ior", "lor", "ixor",
    "lxor", "iinc", "i2l", "i2f", "i2d", "l2i", "l2f", "l2d", "f2i", "f2l", "f2d", "d2i", "d2l", "d2f", "i2b", "i2c",
    "i2s", "lcmp", "fcmpl", "fcmpg", "dcmpl", "dcmpg", "ifeq", "ifne", "iflt", "ifge", "ifgt", "ifle", "if_icmpeq",
    "if_icmpne", "if_icmplt", "if_icmpge", "if_icmpgt", "if_icmple", "if_acmpeq", "if_acmpne", "goto", "jsr", "ret",
    "tableswitch", "lookupswitch", "ireturn", "lreturn", "freturn", "dreturn", "areturn", "return", "getstatic",
    "putstatic", "getfield", "putfield", "invokevirtual", "invokespecial", "invokestatic", "invokeinterface",
    "invokedynamic", "new", "newarray", "anewarray", "arraylength", "athrow", "checkcast", "instanceof",
    "monitorenter", "monitorexit", "wide", "multianewarray", "ifnull", "ifnonnull", "goto_w", "jsr_w",
};

/// Zero where the operands decide, and for undefined opcodes.
inline constexpr std::uint8_t opcode_lengths[256] = {
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 2, 3, 3, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 2, 0, 0, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 3, 3, 3, 5, 5, 3, 2, 3,
    1, 1, 3, 3, 1, 1, 0, 4, 3, 3, 5, 5,
};

}  // namespace detail
// clang-format on

static_assert(static_cast<std::size_t>(opcode::jsr_w) + 1 == opcode_count);

constexpr std::string_view name_of(opcode op) {
    const auto number = static_cast<std::size_t>(op);
    return number < opcode_count ? detail::opcode_names[number] : "<illegal>";
}

constexpr bool is_between(opcode op, opcode first, opcode last) { return first <= op && op <= last; }

/// How far `op` stands after `first`: `distance(opcode::iload_0, opcode::iload_2)` is 2.
constexpr unsigned distance(opcode first, opcode op) {
    return static_cast<unsigned>(op) - static_cast<unsigned>(first);
}

/// The operands of a `tableswitch` or `lookupswitch` whose `instruction_length` is not zero. Offsets count from its
/// bci.
class switch_operands {
public:
    constexpr switch_operands(byte_span code, std::size_t bci)
        : words_{code.data() + start(bci)}, is_table_{opcode{code[bci]} == opcode::tableswitch} {}

    /// Where the operands begin, after the padding.
    static constexpr std::size_t start(std::size_t bci) { return (bci + 4) & ~std::size_t{3}; }

    constexpr std::int32_t default_offset() const { return word(0); }
    constexpr std::size_t size() const { return static_cast<std::size_t>(is_table_ ? word(2) - word(1) + 1 : word(1)); }
    constexpr std::int32_t key(std::size_t i) const {
        return is_table_ ? word(1) + static_cast<std::int32_t>(i) : word(2 + 2 * i);
    }
    constexpr std::int32_t offset(std::size_t i) const { return word(is_table_ ? 3 + i : 3 + 2 * i); }

private:
    constexpr std::int32_t word(std::size_t i) const { return read_s4(words_ + 4 * i); }

    const std::uint8_t* words_;
    bool is_table_;
};

namespace detail {

constexpr std::size_t variable_instruction_length(byte_span code, std::size_t bci) {
    const opcode op{code[bci]};
    if (op == opcode::wide && bci + 1 < code.size()) {
        const opcode widened{code[bci + 1]};
        if (widened == opcode::iinc) return 6;
        const bool names_local = is_between(widened, opcode::iload, opcode::aload) ||
                                 is_between(widened, opcode::istore, opcode::astore) || widened == opcode::ret;
        return names_local ? 4 : 0;
    }
    const std::size_t start = switch_operands::start(bci);
    if (op == opcode::tableswitch && start + 12 <= code.size()) {
        const std::int64_t cases = std::int64_t{read_s4(&code[start + 8])} - read_s4(&code[start + 4]) + 1;
        return cases > 0 ? start - bci + 12 + 4 * static_cast<std::size_t>(cases) : 0;
    }
    if (op == opcode::lookupswitch && start + 8 <= code.size()) {
        const std::int32_t cases = read_s4(&code[start + 4]);
        return cases >= 0 ? start - bci + 8 + 8 * static_cast<std::size_t>(cases) : 0;
    }
    return 0;
}

}  // namespace detail

/// The length of the instruction at `bci < code.size()`; zero if it is undefined, malformed or runs past the end.
constexpr std::size_t instruction_length(byte_span code, std::size_t bci) {
    std::size_t length = detail::opcode_lengths[code[bci]];
    if (length == 0) length = detail::variable_instruction_length(code, bci);
    return length <= code.size() - bci ? length : 0;
}

}  // namespace vmkit::classfile
