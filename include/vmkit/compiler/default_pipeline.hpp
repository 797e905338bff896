#pragma once

#include <vmkit/compiler/passes/eliminate_loads.hpp>
#include <vmkit/compiler/passes/forget_entry_states.hpp>
#include <vmkit/compiler/passes/hoist_invariants.hpp>
#include <vmkit/compiler/passes/number_values.hpp>
#include <vmkit/compiler/passes/remove_allocations.hpp>
#include <vmkit/compiler/passes/remove_dead_code.hpp>
#include <vmkit/compiler/passes/remove_dead_stores.hpp>
#include <vmkit/compiler/passes/remove_locks.hpp>
#include <vmkit/compiler/passes/remove_polls.hpp>
#include <vmkit/compiler/passes/remove_range_checks.hpp>
#include <vmkit/compiler/passes/select_values.hpp>
#include <vmkit/compiler/passes/settle_failed_tests.hpp>
#include <vmkit/compiler/passes/simplify.hpp>
#include <vmkit/compiler/passes/sink_to_cold_blocks.hpp>
#include <vmkit/compiler/passes/unroll_loops.hpp>
#include <vmkit/compiler/passes/vectorize_loops.hpp>
#include <vmkit/compiler/pipeline.hpp>

namespace vmkit::compiler {

using default_pipeline = pipeline<
    // What the builder could not see.
    pass<passes::remove_dead_code>, pass<passes::simplify>, pass<passes::eliminate_loads>, pass<passes::number_values>,
    pass<passes::simplify>, pass<passes::remove_dead_code>,
    // Objects.
    pass<passes::remove_allocations>, pass<passes::remove_locks>, pass<passes::simplify>,
    // Loops.
    pass<passes::hoist_invariants>, pass<passes::eliminate_loads>, pass<passes::number_values>,
    pass<passes::remove_range_checks>, pass<passes::simplify>, pass<passes::hoist_invariants>,
    pass<passes::remove_dead_stores>, pass<passes::remove_dead_code>, pass<passes::select_values>,
    pass<passes::remove_dead_code>, pass<passes::vectorize_loops>, pass<passes::unroll_loops>,
    pass<passes::remove_polls>, pass<passes::forget_entry_states>,
    // What those have left behind.
    pass<passes::number_values>, pass<passes::simplify>, pass<passes::settle_failed_tests>,
    pass<passes::remove_dead_code>, pass<passes::sink_to_cold_blocks>>;

}  // namespace vmkit::compiler
