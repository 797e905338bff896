#pragma once

#include <vmkit/runtime/fwd.hpp>

/// How jcmd, jstack and com.sun.tools.attach reach a VM. A tool leaves a file named .attach_pidPID and sends SIGQUIT.
/// The VM then listens at /tmp/.java_pidPID, for its own user and root.
namespace vmkit::jdk::attach {

/// Call on SIGQUIT. Returns whether a tool sent it, and the VM is listening.
bool listen_if_asked(runtime& vm);

/// Call as the VM ends, and as it starts: a killed process with the same id may have left its socket.
void remove_socket();

}  // namespace vmkit::jdk::attach
