// expect: two policies are given for this policy's axis
// expect: axis_given_twice<vmkit::gc::semispace>

#include <vmkit/vm.hpp>

using wrong = vmkit::vm<vmkit::gc::semispace, vmkit::layout::wide, vmkit::gc::none>;
