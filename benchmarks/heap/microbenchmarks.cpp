#define CATCH_CONFIG_MAIN  // The prebuilt main has no benchmarking.
#include <catch2/catch.hpp>

#include <vmkit/gc/generational.hpp>
#include <vmkit/gc/immix.hpp>
#include <vmkit/gc/remembered_set.hpp>
#include <vmkit/gc/semispace.hpp>
#include <vmkit/layout/compact.hpp>

#include "../../examples/collectors/mark_sweep.hpp"
#include "../../examples/collectors/plain_cards.hpp"
#include "trees.hpp"

using namespace vmkit;

namespace {

template <class Gc>
using synthetic = testing::synthetic_heap<layout::compact, Gc>;

}  // namespace

TEMPLATE_TEST_CASE("allocation", "", gc::semispace, gc::mark_compact, gc::immix, gc::generational<>,
                   example::mark_sweep) {
    synthetic<TestType> vm{{}};
    BENCHMARK("1,000 nodes that die at once") {
        for (int count = 0; count < 1000; ++count) vm.make_node(count);
    };
}

TEMPLATE_TEST_CASE("barriers", "", gc::card_table, gc::remembered_set, example::plain_cards) {
    synthetic<gc::generational<gc::mark_compact, TestType>> vm{{}};
    const root_cell& old = vm.root(vm.make_array(vm.references, 1000));
    vm.collect();
    object* const young = vm.make_array(vm.references, 1000);
    const auto fill = [&](object* array, object* target) {
        for (std::size_t index = 0; index < 1000; ++index) vm.store(array, vm.element(index), target);
    };
    BENCHMARK("1,000 stores into a young array") { fill(young, old); };
    BENCHMARK("1,000 stores of an old object into an old array") { fill(old, old); };
    BENCHMARK("1,000 stores of a young object into an old array") { fill(old, young); };
}

TEMPLATE_TEST_CASE("tracing", "", gc::semispace, gc::mark_compact, gc::immix, example::mark_sweep) {
    const unsigned threads = GENERATE(1U, 0U);
    synthetic<TestType> vm{{.active_processor_count = threads}};
    vm.root(benchmarks::tree_builder{vm}.build(19));
    BENCHMARK(threads == 1 ? "a million live nodes, on one processor" : "a million live nodes, on all") {
        vm.collect(collection_cause::allocation);
    };
}
