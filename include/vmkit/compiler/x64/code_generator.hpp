#pragma once

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/ir/graph.hpp>
#include <vmkit/compiler/regalloc/linear_scan.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>

namespace vmkit::compiler::x64 {

/// All that the code generator knows beyond the graph.
struct code_target {
    const heap_paths& heap;
    const stub_table& stubs;
    cpu_features cpu;
    /// Of the root method when it is interpreted.
    std::uint32_t frame_size;
    /// As `compilation::loop`.
    code::code_pointer loop = nullptr;
    stack_limit_member stack_limit = &thread::stack_limit;
};

/// Takes a committed and analysed graph. The bytes are in its arena. Throws `abandoned` if the frame would be too
/// large, and `regalloc::broken_allocation`.
machine_code generate_code(ir::graph& source, const code_target& target,
                           const regalloc::allocation_rule& allocator = regalloc::rule_of<regalloc::linear_scan>);

/// For the graph's own compilation.
machine_code generate_code(ir::graph& source, const regalloc::allocation_rule& allocator);

}  // namespace vmkit::compiler::x64
