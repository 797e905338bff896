#pragma once

#include <cstdint>
#include <optional>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/threads/thread.hpp>

/// Where a stop lands, and what is left to run after it has. Each function is for a running thread's own use.
namespace vmkit {

/// Whether the method is not the class library's: neither of the boot or platform loader, nor glue that it generates
/// for reflection and method handles. From any thread.
bool is_application_code(const method& asked);

/// Empty in a method that has no bytecode.
std::optional<classfile::opcode> opcode_at(const method& running, std::uint16_t bci);

using stack_limit_member = std::atomic<address> thread::*;

/// What the machine code of a method compares its frames with.
inline stack_limit_member stack_limit_for(const method& compiled) {
    return is_application_code(compiled) ? &thread::stack_limit : &thread::library_stack_limit;
}

/// Whether a stop keeps the method out of machine code for now.
inline bool must_interpret(const thread& self, const method& running) {
    return self.is_stopping.load(std::memory_order_relaxed) &&
           (self.*stack_limit_for(running)).load(std::memory_order_relaxed) == thread::poll_requested;
}

/// For a thread that `is_stopping`, whose top frame is interpreted and has just been pushed or is at a `loop`.
/// Throws if the stop is due and may land there.
void land_stop(thread& self);

/// For a thread that is waiting for a monitor. Throws if a stop is due, and application code is entering the monitor or
/// calling a synchronized method. `is_reentry` is for the end of Object.wait, which only the VM's end can cancel.
void land_stop_at_monitor(thread& self, bool is_reentry);

[[noreturn]] void throw_stop(thread& self);

/// For a thread that `is_stopping`. Whether a handler that matches may run in this interpreted frame. One that has run
/// already, and would only lead round to the same place again, may not.
bool admit_handler(thread& self, frame& catcher, std::uint32_t handler_offset) noexcept;
/// Hears that machine code has left these frames to the interpreter. It may have begun them after the stop landed.
void forget_used_handlers(thread& self, const frame& top) noexcept;

stop_state& stop_state_of(thread& target);

}  // namespace vmkit
