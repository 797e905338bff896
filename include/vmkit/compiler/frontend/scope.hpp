#pragma once

#include <vector>

#include <vmkit/compiler/frontend/outline.hpp>
#include <vmkit/compiler/frontend/path.hpp>

namespace vmkit::compiler::frontend {

/// The method being compiled, or a call that is being inlined into it.
struct scope {
    /// A failed check on its way to a handler.
    struct fault {
        const scope* catching;
        const code::handler* catcher;
        path way{};
    };

    const method& running;
    const outline& shape;
    const scope* caller = nullptr;
    ir::frame_state* caller_state = nullptr;
    unsigned depth = 0;
    /// What the interpreter's frames would take, up to and with this one.
    std::size_t stack_size = 0;

    // The current instruction.
    const basic_block* within = nullptr;
    std::uint32_t index = 0;
    /// Null until a node needs it.
    ir::frame_state* state_before = nullptr;

    /// By basic block: the paths that have reached it and wait to go on.
    std::vector<std::vector<path>> waiting{};
    /// By basic block: the start of a loop, whose registers are its phis.
    std::vector<path> headers{};
    /// Each has one register: the result, or null.
    std::vector<path> returned{};
    /// Each has one register: an exception that none of its handlers catches.
    std::vector<path> thrown{};
    /// Those that a caller catches.
    std::vector<fault> faulted{};

    const code::body& body() const { return shape.graph.code(); }
    code::code_pointer pc() const { return shape.graph[index].pc; }
    std::uint32_t index_of(code::destination to) const { return shape.graph.index_at(pc() + to.offset); }
    bool is_live_before(code::reg slot) const { return shape.live.is_live_before(index, slot); }
    bool is_live_after(code::reg slot) const { return shape.live.is_live_before(index + 1, slot); }
    /// Whether optimised code has deoptimised for this reason at the current instruction.
    bool has_failed(deopt_reason reason) const { return shape.profile.has_failed(pc(), reason); }
};

}  // namespace vmkit::compiler::frontend
