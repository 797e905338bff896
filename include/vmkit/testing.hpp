#pragma once

/// The contract tests: `testing::check_AXIS<Policy>()` reports the laws of the axis that a policy breaks.

#include <vmkit/testing/dispatch_contract.hpp>
#include <vmkit/testing/gc_contract.hpp>
#include <vmkit/testing/inlining_contract.hpp>
#include <vmkit/testing/instructions_contract.hpp>
#include <vmkit/testing/jit_contract.hpp>
#include <vmkit/testing/layout_contract.hpp>
#include <vmkit/testing/linking_contract.hpp>
#include <vmkit/testing/loading_contract.hpp>
#include <vmkit/testing/observe_contract.hpp>
#include <vmkit/testing/source_contract.hpp>
#include <vmkit/testing/tiering_contract.hpp>
#include <vmkit/vm.hpp>
