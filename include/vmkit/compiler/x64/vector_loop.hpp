#pragma once

#include <span>

#include <vmkit/compiler/ir/node.hpp>
#include <vmkit/compiler/x64/conventions.hpp>

namespace vmkit::compiler::x64 {

/// How many registers a `vector_loop` node needs besides those of its inputs and its result.
struct vector_loop_needs {
    /// At most 5. At most 8 inputs are in general registers.
    unsigned general = 0;
    /// At most 10. At most 4 inputs are in vector registers.
    unsigned vector = 0;
};

vector_loop_needs needs_of_vector_loop(const ir::node& loop);

/// Registers by their numbers in the instruction set: xmm for floating-point values, general ones for the rest.
struct vector_loop_registers {
    /// One for each input, constants too. References are plain addresses. They all keep their values.
    std::span<const int> inputs;
    /// A general register, if the node has a type. It is written last, so it may be any.
    int result = 0;
    /// At least as many as it needs, none of them an input's.
    std::span<const int> free_general;
    std::span<const int> free_vector;
};

/// Changes the flags, the result and the free registers, and clears the upper half of every ymm register.
void emit_vector_loop(assembler& code, const ir::node& loop, const vector_loop_registers& registers);

}  // namespace vmkit::compiler::x64
