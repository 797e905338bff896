#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <vmkit/code/instruction_set.hpp>
#include <vmkit/interpreter/exit_reason.hpp>
#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::observe {

/// As `events::instruction::name`, for an opcode of `code::instruction_set`.
std::string_view instruction_name(std::uint8_t opcode);

void announce_instruction(thread& self, const method& running, std::uint8_t opcode, code::code_pointer pc,
                          std::size_t size) noexcept;

/// The interpreter's handlers in a VM that hears instructions. `Handlers` are those of the plain set.
template <class Handlers>
struct instruction_watch {
    template <std::size_t Opcode>
    [[gnu::always_inline]] static bool step(code::code_pointer& pc, frame*& fp, thread& self) {
        if constexpr (Opcode < code::instruction_set::size) {
            const code::code_pointer place = pc;
            const method& running = *fp->position().running;
            const std::size_t size = code::size_of(code::instruction_at<type_at<code::instruction_set, Opcode>>(pc));
            const bool goes_on = Handlers::template step<Opcode>(pc, fp, self);
            if (goes_on || !runs_again(self.last_exit.reason)) announce_instruction(self, running, Opcode, place, size);
            return goes_on;
        } else {
            return Handlers::template step<Opcode>(pc, fp, self);
        }
    }

private:
    static bool runs_again(interpreter::exit_reason reason) {
        using enum interpreter::exit_reason;
        return reason == unresolved || reason == type_miss || reason == selector_miss;
    }
};

}  // namespace vmkit::observe
