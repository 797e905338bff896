#pragma once

/// The contract tests: `testing::check_AXIS<Policy>()` reports the laws of the axis that a policy breaks, and
/// `testing::check<Policies...>()` picks the test for each.

#include <vmkit/testing/composition_contract.hpp>
#include <vmkit/testing/source_contract.hpp>
#include <vmkit/vm.hpp>
