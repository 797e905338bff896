#pragma once

#include <vmkit/compiler/regalloc/program.hpp>

namespace vmkit::compiler::regalloc {

struct machine_description {
    register_set usable;
    /// Those that calls of C functions keep.
    register_set preserved;
    /// Slots are taken from this one downwards.
    std::int32_t first_slot;
};

/// Gives each operand, result and temporary its place, and adds the transfers between places.
///
/// It is a linear scan over the blocks in reverse postorder. A value's lifetime is split wherever registers run out,
/// and what is needed least soon and least often gives way. A merge takes the registers as its hottest predecessor
/// leaves them, so a cold path pays for its own calls. A loop chooses at its header what it will hold.
void allocate_registers(program& code, const machine_description& machine);

}  // namespace vmkit::compiler::regalloc
