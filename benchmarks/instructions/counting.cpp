#include <vmkit/observe/instruction_counts.hpp>
#include <vmkit/vm.hpp>

VMKIT_EXPORT_JVM(vmkit::vm<vmkit::jit::none, vmkit::observe::instruction_counts>)
