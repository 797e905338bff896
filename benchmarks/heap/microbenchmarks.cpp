#include <catch2/catch.hpp>

#include <vmkit/gc/generational.hpp>
#include <vmkit/gc/immix.hpp>
#include <vmkit/gc/remembered_set.hpp>
#include <vmkit/gc/semispace.hpp>
#include <vmkit/layout/compact.hpp>

#include "../../examples/collectors/mark_sweep.hpp"
#include "../../examples/collectors/plain_cards.hpp"
#include "../micro/measure.hpp"
#include "trees.hpp"

using namespace vmkit;

namespace {

template <class Gc>
using synthetic = testing::synthetic_heap<layout::compact, Gc>;

}  // namespace

TEMPLATE_TEST_CASE("allocation", "", gc::semispace, gc::mark_compact, gc::immix, gc::generational<>,
                   example::mark_sweep) {
    synthetic<TestType> vm{{}};
    micro::measure("a node that dies at once", 1'000'000, [&](int count) {
        int made = 0;
        for (int number = 0; number < count; ++number) made += vm.make_node(number) != nullptr;
        return made;
    });
}

TEMPLATE_TEST_CASE("barriers", "", gc::card_table, gc::remembered_set, example::plain_cards) {
    constexpr int length = 1000;
    synthetic<gc::generational<gc::mark_compact, TestType>> vm{{}};
    const root_cell& old = vm.root(vm.make_array(vm.references, length));
    vm.collect();
    object* const young = vm.make_array(vm.references, length);
    const auto filling = [&](object* array, object* target) {
        return [&vm, array, target](int count) {
            for (int index = 0; index < count; ++index) vm.store(array, vm.element(index), target);
            return vm.load(array, vm.element(count - 1)) == target ? count : 0;
        };
    };
    micro::measure("store into a young array", length, filling(young, old));
    micro::measure("store an old object into an old array", length, filling(old, old));
    micro::measure("store a young object into an old array", length, filling(old, young));

    vm.provoke_collection();  // Only the barrier can tell it of the young array, which it moves.
    object* const moved = vm.load(old, vm.element(0));
    CHECK(moved != young);
    CHECK(vm.load(moved, vm.element(0)) == old);
}

TEMPLATE_TEST_CASE("tracing", "", gc::semispace, gc::mark_compact, gc::immix, example::mark_sweep) {
    constexpr unsigned depth = 19;
    constexpr int nodes = (2 << depth) - 1;
    const unsigned threads = GENERATE(1U, 0U);
    synthetic<TestType> vm{{.active_processor_count = threads}};
    const root_cell& tree = vm.root(benchmarks::tree_builder{vm}.build(depth));
    micro::measure(threads == 1 ? "a live node, on one processor" : "a live node, on all", nodes, [&](int count) {
        const std::uint64_t before = vm.collection_count();
        vm.collect(collection_cause::allocation);
        return vm.collection_count() > before ? count : 0;
    });
    CHECK(benchmarks::nodes_in(vm, tree) == nodes);
}
