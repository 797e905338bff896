#include <vmkit/vm.hpp>

VMKIT_DEFINE_COMPOSITION(wide, vmkit::vm<vmkit::layout::wide>)
