#pragma once

#include <vmkit/interpreter/engine.hpp>

/// How a VM hears of methods, with the same handlers as one that does not. Each call is sent to a trap, and each frame
/// is marked as if C++ had called it, so that both its entry and its return end the dispatch loop.
namespace vmkit::observe {

/// Call it before any method is translated.
void set_method_entry_trap(runtime& vm);

void run_watching_methods(interpreter::dispatch_loop loop, code::code_pointer pc, frame* fp, thread& self,
                          std::uint16_t opcode);

/// A dispatch loop that runs `Loop`, and announces the methods that it enters and returns from.
template <interpreter::dispatch_loop Loop>
void method_watch(code::code_pointer pc, frame* fp, thread& self, std::uint16_t opcode) {
    run_watching_methods(Loop, pc, fp, self, opcode);
}

}  // namespace vmkit::observe
