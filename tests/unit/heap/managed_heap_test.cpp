#include <catch2/catch.hpp>

#include <vmkit/gc/generational.hpp>
#include <vmkit/gc/immix.hpp>
#include <vmkit/gc/semispace.hpp>
#include <vmkit/layout/compact.hpp>
#include <vmkit/layout/wide.hpp>
#include <vmkit/testing/synthetic_heap.hpp>

using namespace vmkit;
using Catch::Contains;

namespace {

template <class Gc>
using compact_heap = testing::synthetic_heap<layout::compact, Gc>;
using default_heap = compact_heap<gc::generational<>>;

struct wants_spare_word : gc::semispace {
    static constexpr heap::header_needs needs{.spare_word = true};
};
static_assert(heap::incompatibility<layout::wide, wants_spare_word>().empty());
static_assert(!heap::incompatibility<layout::compact, wants_spare_word>().empty());

bool is_resident(const object* instance) {
    unsigned char residence = 0;
    REQUIRE(::mincore(pointer_at<void>(align_down(address_of(instance), page_size)), 1, &residence) == 0);
    return (residence & 1) != 0;
}

template <class Heap>
std::size_t used_in(const Heap& vm, std::string_view name) {
    for (const pool_statistics& pool : vm.heap.statistics().pools) {
        if (pool.name == name) return pool.now.used;
    }
    throw std::logic_error{"no such pool"};
}

template <class Heap>
root_cell& make_list(Heap& vm, std::size_t bytes) {
    root_cell& list = vm.root();
    for (std::size_t made = 0; made < bytes; made += vm.node.instance_size) {
        object* const head = vm.make_node();
        vm.store(head, vm.field(0), list);
        list = head;
    }
    return list;
}

}  // namespace

TEST_CASE("an impossible size is named at start-up") {
    CHECK_THROWS_WITH(default_heap({.max_heap = 40 * gibibyte}), Contains("layout::wide"));
    CHECK_THROWS_WITH(default_heap({.max_heap = 100}), Contains("-Xmx is too small"));
    CHECK_THROWS_WITH(default_heap({.max_heap = ~std::size_t{0}}), Contains("larger than the address space"));
    CHECK_THROWS_WITH(default_heap({.max_heap = gibibyte, .initial_heap = 2 * gibibyte}), Contains("-Xms"));
    CHECK_THROWS_WITH(default_heap({.max_heap = gibibyte, .young_size = gibibyte}), Contains("-Xmn"));
    CHECK_THROWS_WITH(default_heap({.initial_heap = 100 * gibibyte}), Contains("lower -Xms"));
    CHECK_THROWS_WITH(default_heap({.young_size = 100 * gibibyte}), Contains("lower -Xmn"));
}

TEST_CASE("the default limit fits narrow references on a machine of any size") {
    default_heap vm{{.max_ram_percentage = 1e6}};
    CHECK(vm.heap.statistics().total.limit == 24 * gibibyte);
    CHECK(vm.make_array(vm.references, 1U << 30) != nullptr);
}

TEST_CASE("the default limit leaves addresses for a large young generation") {
    const default_heap vm{{.young_size = 4 * gibibyte, .max_ram_percentage = 1e6}};
    CHECK(vm.heap.statistics().total.limit == 14 * gibibyte);
}

TEST_CASE("layout::wide has room for a heap that narrow references do not") {
    testing::synthetic_heap<layout::wide, gc::generational<>> vm{{.max_heap = 100 * gibibyte}};
    const root_cell& kept = vm.root(vm.make_node(42));
    vm.collect();
    CHECK(vm.number_of(kept) == 42);
}

TEST_CASE("the verifier names the object and slot") {
    default_heap vm{{.max_heap = 16 * mebibyte}};
    const root_cell& old = vm.root(vm.make_node());
    vm.collect();
    const object* const young = vm.make_node();
    const address slot = address_of(old) + vm.field(1);
    REQUIRE(!vm.heap.find_fault());

    SECTION("of a missed barrier") {
        heap::store_slot<layout::compact>(slot, young);
        CHECK_THAT(vm.heap.find_fault().value(), Contains("missed barrier: offset 20 of the instance of 24 bytes"));
    }
    SECTION("of a pointer that a collection left behind") {
        vm.collect();
        heap::store_slot<layout::compact>(slot, young);
        CHECK_THAT(vm.heap.find_fault().value(),
                   Contains("bad pointer: offset 20") && Contains("not in the allocated"));
    }
    SECTION("of a pointer into an object") {
        heap::store_slot<layout::compact>(slot, old + 1);
        CHECK_THAT(vm.heap.find_fault().value(), Contains("bad pointer: offset 20") && Contains("has no class"));
    }
}

TEST_CASE("an object is promoted when it reaches the tenuring threshold") {
    const unsigned threshold = GENERATE(0U, 1U, 15U);
    default_heap vm{{.max_heap = 16 * mebibyte, .young_size = mebibyte, .max_tenuring_threshold = threshold}};
    vm.root(vm.make_node());
    for (unsigned age = 0; age < threshold; ++age) vm.provoke_collection();
    CHECK(used_in(vm, "Tenured Gen") == 0);
    vm.provoke_collection();
    CHECK(used_in(vm, "Tenured Gen") == vm.node.instance_size);
}

TEST_CASE("-Xmn and -XX:SurvivorRatio size the young spaces") {
    const default_heap vm{{.max_heap = 64 * mebibyte, .young_size = 12 * mebibyte, .survivor_ratio = 4}};
    CHECK(vm.heap.statistics().pools[0].now.committed == 8 * mebibyte);
    CHECK(vm.heap.statistics().pools[1].now.committed == 2 * mebibyte);
}

TEST_CASE("large objects that die young need no major collection") {
    default_heap vm{{.max_heap = 64 * mebibyte}};
    for (int count = 0; count < 200; ++count) REQUIRE(vm.make_array(vm.bytes, mebibyte) != nullptr);
    CHECK(vm.heap.statistics().collections[1].count == 0);
    CHECK(used_in(vm, "Tenured Gen") <= 20 * mebibyte);
}

TEMPLATE_TEST_CASE("memory goes back to the system", "", gc::semispace, gc::mark_compact, gc::immix,
                   gc::generational<>) {
    compact_heap<TestType> vm{{.max_heap = 128 * mebibyte}};
    root_cell& list = make_list(vm, 24 * mebibyte);
    vm.collect();
    const object* highest = list;
    for (const object* each = list; each != nullptr; each = vm.load(each, vm.field(0)))
        highest = std::max(highest, each);
    REQUIRE(is_resident(highest));

    list = nullptr;
    vm.collect();
    CHECK(!is_resident(highest));
    CHECK(vm.heap.statistics().total.committed < 24 * mebibyte);
}

TEMPLATE_TEST_CASE("stress moves an object at every allocation", "", gc::semispace, gc::mark_compact, gc::immix,
                   gc::generational<>) {
    compact_heap<TestType> vm{{.max_heap = 16 * mebibyte, .stress_gc = true}};
    const root_cell& kept = vm.root(vm.make_node(42));
    for (int count = 0; count < 3; ++count) {
        const object* const stale = kept;
        vm.heap.allocate(vm.self, vm.node, vm.node.instance_size);
        CHECK(kept != stale);
        CHECK(vm.number_of(kept) == 42);
        CHECK(vm.number_of(stale) != 42);
    }
}

TEST_CASE("Immix evacuates sparse blocks") {
    compact_heap<gc::immix> vm{{.max_heap = 64 * mebibyte, .initial_heap = 64 * mebibyte}};
    constexpr std::size_t spread = 8 * mebibyte;
    for (std::size_t made = 0; made < spread; made += 10 * vm.node.instance_size) {
        vm.root(vm.make_node());
        for (int count = 0; count < 9; ++count) vm.make_node();
    }
    vm.collect();
    CHECK(vm.heap.statistics().total.used >= spread / 10 * 9);
    vm.collect();
    CHECK(vm.heap.statistics().total.used < spread / 5);
}

TEST_CASE("a thread is charged for what it allocated, and not for the rest of its buffer") {
    default_heap vm{{.max_heap = 16 * mebibyte}};
    for (int count = 0; count < 1000; ++count) vm.make_node();
    vm.heap.detach(vm.self);
    CHECK(vm.self.allocated_bytes == 1000 * vm.node.instance_size);
}
