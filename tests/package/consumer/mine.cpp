#include <vmkit/vm.hpp>

using my_vm = vmkit::vm<vmkit::jit::baseline, vmkit::dispatch::threaded, vmkit::gc::semispace>;

VMKIT_EXPORT_JVM(my_vm)
