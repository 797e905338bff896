// expect: can only be a sequence's last part
// expect: cannot_fuse<vmkit::code::sequence<vmkit::code::op::call<

#include <vmkit/vm.hpp>

namespace op = vmkit::code::op;
using vmkit::instructions::sequence;

using wrong = vmkit::vm<vmkit::instructions::fused<sequence<op::loop, op::jump>,
                                                   sequence<op::call<vmkit::code::call_kind::direct>, op::return_void>,
                                                   sequence<op::jump, op::loop>>>;

int main() { const wrong vm; }
