#include <vmkit/vm.hpp>

using narrow = vmkit::vm<>;
VMKIT_EXTERN_COMPOSITION(wide)  // In default/wide.cpp. It runs when narrow references cannot reach the heap.

VMKIT_EXPORT_JVM(narrow, wide)
