#pragma once

#include <vmkit/compiler/class_tests.hpp>
#include <vmkit/compiler/regalloc/program.hpp>
#include <vmkit/compiler/x64/conventions.hpp>

/// The code generator: instruction selection, and the emission of what was selected.
namespace vmkit::compiler::x64::generator {

using ir::op;
using regalloc::demand;
using regalloc::instruction;
using regalloc::is_constant;
using regalloc::is_floating;
using regalloc::location;
using regalloc::only;
using regalloc::operand;
using regalloc::register_number;
using regalloc::register_set;
using Xbyak::Operand;
using Xbyak::Reg;
using Xbyak::Reg32;
using namespace Xbyak::util;

/// xmm15 is the one register that is kept free, for whatever has to pass from memory to memory.
constexpr register_number spare_vector = regalloc::first_vector_register + 15;

constexpr register_set usable_registers =
    ~(only(register_name::RSP) | only(register_name::RBP) | only(thread_register) | only(spare_vector));

constexpr register_set kept_by_c =
    only(register_name::RBX) | only(register_name::R12) | only(register_name::R13) | only(register_name::R14);

inline bool is_vector(register_number number) { return number >= regalloc::first_vector_register; }
inline Xmm vector(register_number number) { return Xmm{number - regalloc::first_vector_register}; }
inline Reg general(register_number number, int bits) { return Reg64{number}.changeBit(bits); }

/// In a general register, whether it takes all 64 bits.
inline bool is_wide(const ir::node& value) {
    return value.result != ir::type::int32 && value.result != ir::type::float32;
}

inline int bits_of(const ir::node& value) { return is_wide(value) ? 64 : 32; }

inline bool is_immediate(const ir::node& value) {
    return value.is(op::constant) && !is_floating(value) && assembler::fits_immediate(value.signed_value());
}

}  // namespace vmkit::compiler::x64::generator
