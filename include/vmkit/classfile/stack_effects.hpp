#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/descriptor.hpp>

// What instructions do to the operand stack and the local variables, for analyses of well-formed code.
namespace vmkit::classfile {

/// Types are descriptor letters, the top of the stack last; 'L' is any reference.
struct stack_effect {
    const char* pops = nullptr;  ///< Null if operands or the stack decide the types.
    char pushes = 'V';
};

namespace detail {

constexpr std::array<stack_effect, 256> make_stack_effects() {
    using enum opcode;
    std::array<stack_effect, 256> effects{};
    const auto set = [&](const char* pops, char pushes, auto... ops) {
        ((effects[static_cast<std::size_t>(ops)] = stack_effect{pops, pushes}), ...);
    };
    set("", 'V', nop, goto_, goto_w);
    set("", 'I', iconst_m1, iconst_0, iconst_1, iconst_2, iconst_3, iconst_4, iconst_5, bipush, sipush);
    set("", 'J', lconst_0, lconst_1);
    set("", 'F', fconst_0, fconst_1, fconst_2);
    set("", 'D', dconst_0, dconst_1);
    set("II", 'I', iadd, isub, imul, idiv, irem, ishl, ishr, iushr, iand, ior, ixor);
    set("JJ", 'J', ladd, lsub, lmul, ldiv, lrem, land, lor, lxor);
    set("JI", 'J', lshl, lshr, lushr);
    set("FF", 'F', fadd, fsub, fmul, fdiv, frem);
    set("DD", 'D', dadd, dsub, dmul, ddiv, drem);
    set("I", 'I', ineg, i2b, i2c, i2s);
    set("J", 'J', lneg);
    set("F", 'F', fneg);
    set("D", 'D', dneg);
    set("I", 'J', i2l);
    set("I", 'F', i2f);
    set("I", 'D', i2d);
    set("J", 'I', l2i);
    set("J", 'F', l2f);
    set("J", 'D', l2d);
    set("F", 'I', f2i);
    set("F", 'J', f2l);
    set("F", 'D', f2d);
    set("D", 'I', d2i);
    set("D", 'J', d2l);
    set("D", 'F', d2f);
    set("JJ", 'I', lcmp);
    set("FF", 'I', fcmpl, fcmpg);
    set("DD", 'I', dcmpl, dcmpg);
    set("I", 'V', ifeq, ifne, iflt, ifge, ifgt, ifle, tableswitch, lookupswitch);
    set("II", 'V', if_icmpeq, if_icmpne, if_icmplt, if_icmpge, if_icmpgt, if_icmple);
    set("LL", 'V', if_acmpeq, if_acmpne);
    set("L", 'V', ifnull, ifnonnull, monitorenter, monitorexit);
    return effects;
}

inline constexpr std::array<stack_effect, 256> stack_effects = make_stack_effects();

}  // namespace detail

constexpr stack_effect stack_effect_of(opcode op) { return detail::stack_effects[static_cast<std::size_t>(op)]; }

/// `dup` to `dup2_x2`: the top `copied` slots are inserted again below `skipped` more.
struct duplication {
    unsigned copied;
    unsigned skipped;
};

constexpr duplication duplication_of(opcode op) {
    return {distance(opcode::dup, op) / 3 + 1, distance(opcode::dup, op) % 3};
}

constexpr bool is_array_load(opcode op) { return is_between(op, opcode::iaload, opcode::saload); }
constexpr bool is_array_store(opcode op) { return is_between(op, opcode::iastore, opcode::sastore); }

/// Of an array load or store. `byte` stands for `boolean` too.
constexpr basic_type element_type_of(opcode op) {
    return basic_type_of("IJFDLBCS"[distance(is_array_load(op) ? opcode::iaload : opcode::iastore, op)]);
}

struct local_access {
    bool is_store;
    basic_type type;
    unsigned slot;
};

/// Decodes a load or store of a local variable in any of its three forms.
constexpr std::optional<local_access> local_access_at(const std::uint8_t* instruction) {
    const bool is_wide = opcode{instruction[0]} == opcode::wide;
    const opcode op{instruction[is_wide ? 1 : 0]};
    const bool is_store = is_between(op, opcode::istore, opcode::astore_3);
    if (!is_store && !is_between(op, opcode::iload, opcode::aload_3)) return std::nullopt;
    constexpr std::string_view types = "IJFDL";
    const unsigned form = distance(is_store ? opcode::istore : opcode::iload, op);
    if (form < 5) {
        const unsigned slot = is_wide ? read_u2(instruction + 2) : instruction[1];
        return local_access{is_store, basic_type_of(types[form]), slot};
    }
    return local_access{is_store, basic_type_of(types[(form - 5) / 4]), (form - 5) % 4};
}

/// Whether the next instruction can run straight after this one.
constexpr bool falls_through(opcode op) {
    return !is_between(op, opcode::goto_, opcode::return_) && op != opcode::athrow && op != opcode::goto_w &&
           op != opcode::jsr_w;
}

/// Calls `visit(std::int64_t target)` for each bci to which the instruction at `bci` can jump.
template <class Visit>
constexpr void for_each_jump_target(byte_span code, std::size_t bci, Visit visit) {
    const opcode op{code[bci]};
    const auto from = static_cast<std::int64_t>(bci);
    if (is_between(op, opcode::ifeq, opcode::jsr) || op == opcode::ifnull || op == opcode::ifnonnull) {
        visit(from + read_s2(&code[bci + 1]));
    } else if (op == opcode::goto_w || op == opcode::jsr_w) {
        visit(from + read_s4(&code[bci + 1]));
    } else if (op == opcode::tableswitch || op == opcode::lookupswitch) {
        const switch_operands cases{code, bci};
        visit(from + cases.default_offset());
        for (std::size_t i = 0; i < cases.size(); ++i) visit(from + cases.offset(i));
    }
}

}  // namespace vmkit::classfile
