#pragma once

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::jdk {

/// Starts the class library on a composed runtime. The calling thread becomes "main", and is left attached and safe.
/// Throws startup_error. From this call on the runtime must never be destroyed, even if the boot fails: the library's
/// daemon threads refer to it until the process ends.
void boot(runtime& vm);

/// Throws startup_error if this process cannot boot a VM: it has booted one, or is not linked to stand in for
/// libjvm.so. `boot` checks too; asking first saves composing a VM in vain.
void require_bootable_process();

/// The VM that this process has booted, if any, even if it has ended.
runtime* booted_runtime();

}  // namespace vmkit::jdk
