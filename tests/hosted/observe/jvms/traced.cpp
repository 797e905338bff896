#include <vmkit/observe/trace.hpp>
#include <vmkit/vm.hpp>

VMKIT_EXPORT_JVM(vmkit::vm<vmkit::observe::trace>)
