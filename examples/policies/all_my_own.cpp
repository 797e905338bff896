// A JVM with an example on every axis.

#include <vmkit/vm.hpp>

#include "../backends/integers_only.hpp"
#include "../backends/spill_everything.hpp"
#include "../collectors/mark_sweep.hpp"
#include "../papers/knapsack.hpp"
#include "../passes/skip_bit_counts.hpp"
#include "dispatch.hpp"
#include "instructions.hpp"
#include "layout.hpp"
#include "linking.hpp"
#include "loading.hpp"
#include "observe.hpp"
#include "tiering.hpp"

using compilers = vmkit::jit::tiers<vmkit::jit::baseline, example::integers_only,
                                    vmkit::jit::optimizing<example::pipeline, example::spill_everything>>;

using all_my_own = vmkit::vm<example::call_loop, example::quick_buckets, example::unscaled, example::mark_sweep,
                             example::production_loading, example::nested_classes_early, compilers, papers::knapsack,
                             example::repeatable, example::pause_watch>;

VMKIT_EXPORT_JVM(all_my_own)
