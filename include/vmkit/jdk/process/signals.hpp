#pragma once

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::jdk {

/// False for a guest, and under -Xrs.
bool handles_quit_signal(const runtime& vm);

/// Makes SIGPIPE and SIGXFSZ harmless, so that the call which raised one fails instead, unless the host has seen to
/// them. If SIGQUIT is the VM's, has it print the threads or let a tool attach. The class library asks for the
/// rest itself.
void install_signal_handlers(runtime& vm);

/// Gives each signal that was going to Java the treatment that it had before. But SIGQUIT does not go back to
/// ending the process: a tool such as jstack may still send it.
void restore_signal_handlers();

}  // namespace vmkit::jdk
