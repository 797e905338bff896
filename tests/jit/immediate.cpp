#include <vmkit/vm.hpp>

VMKIT_EXPORT_JVM(vmkit::vm<vmkit::tiering::immediate>)
