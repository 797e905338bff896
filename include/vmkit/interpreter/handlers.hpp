#pragma once

#include <cstddef>
#include <cstdint>

#include <vmkit/code/instruction_set.hpp>
#include <vmkit/interpreter/machine_state.hpp>

namespace vmkit::interpreter {

/// What a dispatch policy runs: one `step` for each opcode of `Set`, derived from the instruction's meaning.
template <class Set, code::machine Machine>
struct handlers {
    /// Runs the instruction at `pc` and moves on. False ends the dispatch loop, with the state saved in the thread.
    /// Every opcode beyond the set is an unresolved instruction.
    template <std::size_t Opcode>
    [[gnu::always_inline]] static bool step(code_pointer& pc, frame*& fp, thread& self) {
        Machine m{pc, fp, self};
        if constexpr (Opcode < Set::size) {
            const auto& instruction = code::instruction_at<type_at<Set, Opcode>>(pc);
            const flow outcome = instruction.execute(m);
            if (outcome == flow::next) pc += code::size_of(instruction);
            if (outcome != flow::leave) [[likely]] {
                return true;
            }
        } else {
            m.leave(exit_reason::unresolved);
        }
        fp->position().pc = pc;
        self.top_frame = fp;
        return false;
    }
};

}  // namespace vmkit::interpreter
