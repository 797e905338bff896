#include <vmkit/vm.hpp>

#include "../../../../examples/policies/observe.hpp"

VMKIT_EXPORT_JVM(vmkit::vm<example::pause_watch>)
