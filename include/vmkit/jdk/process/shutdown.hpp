#pragma once

#include <vmkit/runtime/fwd.hpp>

/// The ends of a VM. The calling thread is running.
namespace vmkit::jdk {

/// Runs the shutdown hooks, unless they have run.
void run_shutdown_hooks(thread& self) noexcept;

/// Blocks every other thread for ever, as soon as it next tries to run, and gives the process its signals back.
/// Destroys `self` unless it has frames.
void end_vm(thread& self) noexcept;

/// Ends the process. It runs no static destructors, since threads in native code may still need their objects.
[[noreturn]] void halt_process(thread& self, int status);

}  // namespace vmkit::jdk
