#pragma once

#include <cstdint>

#include <vmkit/code/operands.hpp>
#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/ports/library.hpp>
#include <vmkit/runtime/threads/thread.hpp>

/// The slow twins of instructions, shared by the tiers. Each works on the thread's top frame, at its saved pc.
namespace vmkit::interpreter {

/// Comes back in two registers.
struct runtime_result {
    value result;
    /// It threw, or its continuation is to suspend.
    bool leaves;
};

/// Makes `running` the top frame, and calls the function with its arguments.
runtime_result run_builtin(thread& self, frame& running, builtin function) noexcept;

/// Performs an instruction that allocates, locks, polls or needs the C library, and returns where the next one is.
code::code_pointer perform_instruction(thread& self, frame& running);

/// Fills in an instruction's operands, and returns the opcode that runs it. That opcode is stored too, unless this
/// thread is still initialising the class: other threads must then come here, and wait.
std::uint16_t resolve_instruction(thread& self, frame& running);

/// Gives a method its register code, unless it has some. Throws AbstractMethodError if it can have none.
void prepare_method(thread& self, method& target);

/// Creates the exception that the thread's `last_exit` calls for.
object* exception_for_exit(thread& self);

/// Pops frames until one catches the thread's exception, and sets its pc to the handler. If an entry frame comes
/// first, or an optimised one that takes exceptions as results, the answer is false, and the top frame is its callee.
bool unwind(thread& self);

/// Tells up-calls where the Java stack is free.
inline void set_top_frame(thread& self, frame& top) {
    const frame::frame_position& position = top.position();
    self.top_frame = &top;
    self.java_stack_pointer =
        address_of(&top) - (position.pc == nullptr ? sizeof(position) : position.running->frame_size.load());
}

}  // namespace vmkit::interpreter
