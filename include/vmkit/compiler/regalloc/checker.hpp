#pragma once

#include <stdexcept>

#include <vmkit/compiler/regalloc/register_allocator.hpp>

namespace vmkit::compiler::regalloc {

/// `what()` names the allocator and the law that it broke.
struct broken_allocation : std::logic_error {
    using logic_error::logic_error;
};

/// Runs the allocator. Unless it is trusted, then follows each value through the registers and slots along every path,
/// and throws `broken_allocation` at the first law of `register_allocator` that does not hold.
void allocate_and_check(program& code, const machine_description& machine, const allocation_rule& allocator);

}  // namespace vmkit::compiler::regalloc
