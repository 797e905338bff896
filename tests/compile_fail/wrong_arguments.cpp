// Each VM here gives a stock policy one wrong argument.
// mistakes: 9

#include <vmkit/vm.hpp>

using namespace vmkit;

// expect: the barrier is gc::generational's second argument
int run_barrier_as_old() { return vm<gc::generational<gc::remembered_set>>{}.run_main("Main"); }

// expect: cannot be an old generation
// expect: not_an_old_generation<vmkit::gc::semispace>
int run_semispace_as_old() { return vm<gc::generational<gc::semispace>>{}.run_main("Main"); }

// expect: not_a_barrier<vmkit::gc::immix>
int run_collector_as_barrier() { return vm<gc::generational<gc::mark_compact, gc::immix>>{}.run_main("Main"); }

// expect: not_a_compiler<vmkit::jit::none>
int run_none_as_tier() { return vm<jit::tiers<jit::none, jit::baseline>>{}.run_main("Main"); }

// expect: not_a_compiler<vmkit::jit::tiers<
using nested = vm<jit::tiers<jit::tiers<jit::baseline>, jit::optimizing<>>>;

// expect: jit::tiers takes from one to eight compilers
using no_tiers = vm<jit::tiers<>>;

// expect: a threshold is at least 1 and less than 2^26
using at_once = vm<tiering::mixed<0>>;

// expect: not_a_pipeline<vmkit::compiler::regalloc::linear_scan>
int run_allocator_first() { return vm<jit::optimizing<compiler::regalloc::linear_scan>>{}.run_main("Main"); }

// expect: not_a_register_allocator<int>
using no_allocator = vm<jit::tiers<jit::baseline, jit::optimizing<compiler::default_pipeline, int>>>;
