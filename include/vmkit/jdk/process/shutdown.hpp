#pragma once

#include <vmkit/runtime/fwd.hpp>

/// The ends of a VM. The calling thread is running.
namespace vmkit::jdk {

/// Runs the shutdown hooks, unless they have run.
void run_shutdown_hooks(thread& self) noexcept;

/// Blocks every other thread for ever, but for the calls of an embedding host, which end: see cancellation/closing.hpp.
/// Gives the process its signals back. Destroys `self` unless it is within a call or a limit, and then leaves it safe.
void end_vm(thread& self) noexcept;

/// Ends the process. It runs the exit handlers of native libraries and of the host. The VM must have none, and so no
/// static object with a destructor, since threads in native code may still call into it.
[[noreturn]] void halt_process(thread& self, int status);

}  // namespace vmkit::jdk
