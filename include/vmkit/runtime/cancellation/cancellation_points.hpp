#pragma once

#include <cstdint>
#include <optional>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/threads/thread.hpp>

/// The places where a cancellation is thrown into Java code, and which handlers may run while it unwinds. Each function
/// is for a running thread's own use.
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

/// Whether a cancellation keeps the method out of machine code for now.
inline bool must_interpret(const thread& self, const method& running) {
    return self.is_cancelling.load(std::memory_order_relaxed) &&
           (self.*stack_limit_for(running)).load(std::memory_order_relaxed) == thread::poll_requested;
}

/// For a thread that `is_cancelling`, whose top frame is interpreted and has just been pushed or is at a `loop`.
/// Throws if a cancellation is due and this is a cancellation point.
void cancellation_point(thread& self);

/// For a thread that is waiting for a monitor. Throws if a cancellation is due, and application code is entering the
/// monitor or calling a synchronized method. `is_reentry` is for the end of Object.wait, which only the VM's closing
/// can cancel.
void cancellation_point_at_monitor(thread& self, bool is_reentry);

/// Throws the ThreadDeath that unwinds a cancelled call.
[[noreturn]] void throw_cancellation(thread& self);

/// For a thread that `is_cancelling`. Whether a handler that matches may run in this interpreted frame. One that has
/// run already may not, if running it again could go on for ever.
bool admit_handler(thread& self, frame& catcher, std::uint32_t handler_offset) noexcept;
/// Lets the handlers of `top`, and of newer frames, run again. After machine code has run, a frame at a known address
/// may be a new call, whose handlers have not run.
void forget_used_handlers(thread& self, const frame& top) noexcept;

cancellation_state& cancellation_state_of(thread& target);

}  // namespace vmkit
