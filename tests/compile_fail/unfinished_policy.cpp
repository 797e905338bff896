// expect: does not meet its axis's concept
// expect: not_a_policy<only_an_axis>

#include <vmkit/vm.hpp>

struct only_an_axis {
    using axis = vmkit::gc::axis;
};

using wrong = vmkit::vm<>::with<only_an_axis>;
