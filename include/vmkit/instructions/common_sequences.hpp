#pragma once

#include <vmkit/code/sequence.hpp>

namespace vmkit::instructions {

using common_sequences =
    type_list<code::sequence<code::op::get_field<code::reference>, code::op::get_field<code::reference>>>;

}  // namespace vmkit::instructions
