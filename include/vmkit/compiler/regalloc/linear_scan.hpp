#pragma once

#include <string>

#include <vmkit/compiler/regalloc/register_allocator.hpp>

namespace vmkit::compiler::regalloc {

/// The stock allocator: a linear scan over the blocks in reverse postorder. A value's lifetime is split wherever
/// registers run out, and what is needed least soon and least often gives way. A merge takes the registers as its
/// hottest predecessor leaves them, so a cold path pays for its own calls. A loop chooses at its header what it will
/// hold.
struct linear_scan {
    static std::string name() { return "compiler::regalloc::linear_scan"; }
    static constexpr bool is_trusted = true;
    static void allocate(program& code, const machine_description& machine);
};

}  // namespace vmkit::compiler::regalloc
