#pragma once

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::jdk {

/// Makes SIGPIPE and SIGXFSZ harmless, so that the call which raised one fails instead, unless the host has seen to
/// them. Unless the VM is a guest, has SIGQUIT print the threads or let a tool attach. The class library asks for the
/// rest itself.
void install_signal_handlers(runtime& vm);

/// Gives each signal that was going to Java the treatment that it had before.
void restore_signal_handlers();

}  // namespace vmkit::jdk
