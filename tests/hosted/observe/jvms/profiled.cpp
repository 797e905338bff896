#include <vmkit/observe/allocation_profile.hpp>
#include <vmkit/observe/cpu_profile.hpp>
#include <vmkit/vm.hpp>

VMKIT_EXPORT_JVM(vmkit::vm<vmkit::observe::cpu_profile, vmkit::observe::allocation_profile>)
