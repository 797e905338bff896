// expect: this type is not a policy
// expect: not_a_policy<teapot>

#include <vmkit/vm.hpp>

struct teapot {};

using wrong = vmkit::vm<vmkit::gc::semispace, teapot, int>;

int main() { return wrong{}.run_main("Main"); }
