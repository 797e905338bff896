#include <catch2/catch.hpp>

#include <random>

#include <vmkit/gc/mark_compact.hpp>
#include <vmkit/layout/compact.hpp>
#include <vmkit/testing/synthetic_heap.hpp>

using namespace vmkit;

TEST_CASE("several threads mark and compact what one would") {
    const unsigned threads = GENERATE(1U, 4U);
    testing::synthetic_heap<layout::compact, gc::mark_compact> vm{
        {.max_heap = 64 * mebibyte, .initial_heap = 64 * mebibyte, .active_processor_count = threads}};
    const object_shape& weak = vm.reference_shape(shape_kind::weak_reference);

    // Node i points at a random earlier node, which threads race to mark. Some also have a weak reference to garbage.
    constexpr std::size_t count = 500'000;
    constexpr std::size_t weak_interval = 1000;
    const root_cell& nodes = vm.root(vm.make_array(vm.references, count));
    const auto node = [&](std::size_t index) { return vm.load(nodes, vm.element(index)); };
    std::mt19937 random{1};
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t earlier = random() % (index + 1);
        vm.store(nodes, vm.element(index), vm.make_node(static_cast<std::int64_t>(earlier)));
        vm.store(node(index), vm.field(0), node(earlier));
        object* const garbage = vm.make_node();
        if (index % weak_interval != 0) continue;
        vm.store(node(index), vm.field(1), vm.make(weak));
        vm.store(vm.load(node(index), vm.field(1)), vm.host.fields.referent, garbage);
    }
    REQUIRE(vm.collection_count() == 0);

    vm.collect();
    REQUIRE(vm.heap.find_fault().value_or("") == "");
    std::size_t intact = 0;
    for (std::size_t index = 0; index < count; ++index) {
        intact += vm.load(node(index), vm.field(0)) == node(vm.number_of(node(index))) ? 1 : 0;
    }
    CHECK(intact == count);

    std::size_t cleared = 0;
    for (object* each = vm.host.pending; each != nullptr; each = vm.load(each, vm.host.fields.discovered)) ++cleared;
    CHECK(cleared == count / weak_interval);
    const std::size_t in_array = align_up(heap::size_of<layout::compact>(nodes), page_size);
    CHECK(vm.heap.statistics().total.used == in_array + count * vm.node.instance_size + cleared * weak.instance_size);
}
