#pragma once

#include <vmkit/runtime/fwd.hpp>

/// How jcmd, jstack and com.sun.tools.attach reach a VM, which listens at /tmp/.java_pidPID for its own user and root.
/// A tool that finds no such socket leaves a file named .attach_pidPID and sends SIGQUIT.
namespace vmkit::jdk::attach {

/// Returns whether the VM now listens, and warns if not. It listens until the process ends, so that no tool signals a
/// host whose VM has closed. From then on, as under -XX:+DisableAttachMechanism, it refuses every request.
bool start_listening(runtime& vm);

/// Call on SIGQUIT. Returns whether a tool sent it, and the VM has begun to listen.
bool listen_if_asked(runtime& vm);

/// Call as the process ends, and as the VM starts: a killed process with the same id may have left its socket.
void remove_socket() noexcept;

}  // namespace vmkit::jdk::attach
