// Puts each example through the contract test of its axis.

#include <cstdio>

#include <vmkit/testing.hpp>

#include "../backends/integers_only.hpp"
#include "../backends/spill_everything.hpp"
#include "../collectors/mark_sweep.hpp"
#include "../collectors/plain_cards.hpp"
#include "../papers/knapsack.hpp"
#include "../passes/skip_bit_counts.hpp"
#include "dispatch.hpp"
#include "instructions.hpp"
#include "layout.hpp"
#include "linking.hpp"
#include "loading.hpp"
#include "observe.hpp"
#include "tiering.hpp"

int main() {
    namespace jit = vmkit::jit;
    namespace testing = vmkit::testing;

    bool all_keep_the_laws = true;
    const auto show = [&all_keep_the_laws](const char* example, const testing::report& broken) {
        std::printf("%-14s %s\n%s", example,
                    broken.empty() ? "keeps the laws" : "breaks these:", broken.text().c_str());
        all_keep_the_laws &= broken.empty();
    };

    using with_plain_cards = vmkit::gc::generational<vmkit::gc::mark_compact, example::plain_cards>;
    show("dispatch", testing::check_dispatch<example::call_loop>());
    show("instructions", testing::check_instructions<example::quick_buckets>());
    show("layout", testing::check_layout<example::unscaled>());
    show("gc", testing::check_gc<example::mark_sweep, example::unscaled>());
    show("gc, wide", testing::check_gc<example::mark_sweep, vmkit::layout::wide>());
    show("barrier", testing::check_gc<with_plain_cards>());
    show("loading", testing::check_loading<example::production_loading>());
    show("inlining", testing::check_inlining<papers::knapsack>());
    show("tiering", testing::check_tiering<example::repeatable>());
    show("observe", testing::check_observer<example::pause_watch>());

    // The rest need real classes. What the example backend declines goes to the optimiser with the example pass
    // and allocator.
    using compilers = jit::tiers<jit::baseline, jit::optimizing<example::pipeline, example::spill_everything>,
                                 example::integers_only>;
    const vmkit::vm<compilers, vmkit::tiering::off, vmkit::instructions::plain> vm;
    show("class loader", testing::check_planner(example::production_loading{}));
    show("linking", testing::check_linking<example::nested_classes_early>());
    show("jit", testing::check_jit<compilers>());
    return all_keep_the_laws ? 0 : 1;
}
