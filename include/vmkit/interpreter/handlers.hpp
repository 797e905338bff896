#pragma once

#include <cstddef>
#include <cstdint>

#include <vmkit/code/instruction_set.hpp>
#include <vmkit/code/sequence.hpp>
#include <vmkit/interpreter/activation.hpp>

namespace vmkit::interpreter {

/// What a dispatch policy runs: one `step` for each opcode of `Set` and for each of `Sequences`, derived from the
/// instructions' meanings.
template <class Set, code::machine Machine, class Sequences = type_list<>>
struct handlers {
    /// Runs the instruction or sequence at `pc` and moves on. False ends the dispatch loop, with the state saved in the
    /// thread. Every other opcode is an unresolved instruction.
    template <std::size_t Opcode>
    [[gnu::always_inline]] static bool step(code_pointer& pc, frame*& fp, thread& self) {
        constexpr std::size_t first_fused = code::header::first_fused;
        flow outcome = flow::leave;
        if constexpr (Opcode < Set::size) {
            outcome = perform<Opcode>(pc, fp, self);
        } else if constexpr (Opcode >= first_fused && Opcode < first_fused + Sequences::size) {
            outcome = perform_each(type_at<Sequences, Opcode - first_fused>{}, pc, fp, self);
        } else {
            self.last_exit.reason = exit_reason::unresolved;
        }
        if (outcome != flow::leave) [[likely]] {
            return true;
        }
        fp->position().pc = pc;
        self.top_frame = fp;
        return false;
    }

private:
    template <std::size_t Opcode>
    [[gnu::always_inline, gnu::flatten]] static flow perform(code_pointer& pc, frame*& fp, thread& self) {
        Machine m{activation{pc, fp, self}};
        const auto& instruction = code::instruction_at<type_at<Set, Opcode>>(pc);
        const flow outcome = instruction.execute(m);
        if (outcome == flow::next) pc += code::size_of(instruction);
        return outcome;
    }

    /// A part that branches or leaves ends the sequence, with `pc` just where it would be without fusing.
    template <class... Parts>
    [[gnu::always_inline]] static flow perform_each(code::sequence<Parts...>, code_pointer& pc, frame*& fp,
                                                    thread& self) {
        flow outcome = flow::next;
        static_cast<void>((((outcome = perform<code::opcode_of<Parts>>(pc, fp, self)) == flow::next) && ...));
        return outcome;
    }
};

}  // namespace vmkit::interpreter
