// expect: a part of this sequence is not in code::instruction_set
// expect: get_field<bool>

#include <vmkit/instructions/fused.hpp>

namespace op = vmkit::code::op;

const vmkit::instructions::fused<vmkit::instructions::sequence<op::get_field<bool>, op::return_value>> wrong;
