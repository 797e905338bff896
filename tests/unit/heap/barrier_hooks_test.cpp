#include <vector>

#include <catch2/catch.hpp>

#include <vmkit/gc/generational.hpp>
#include <vmkit/layout/wide.hpp>
#include <vmkit/testing/synthetic_heap.hpp>

using namespace vmkit;

namespace {

std::vector<address> overwritten;
int stores = 0;
int retirements = 0;

/// It inherits an `after_copy`, which knows nothing of its `after_store`.
struct listening_cards : gc::card_table {
    using card_table::card_table;

    template <word_machine Machine, class Word = typename Machine::word>
    static void before_store(Machine& m, Word slot, Word target) {
        m.call([](mutator&, address old, address) noexcept { overwritten.push_back(old); }, m.load64(slot), target);
    }

    template <word_machine Machine, class Word = typename Machine::word>
    static void after_store(Machine& m, Word slot, Word target) {
        ++stores;
        card_table::after_store(m, slot, target);
    }

    static void retire(mutator&) { ++retirements; }
};

struct renamed_cards : gc::card_table {};

}  // namespace

TEST_CASE("a generational collector runs every hook of its barrier, for every kind of store") {
    testing::synthetic_heap<layout::wide, gc::generational<gc::mark_compact, listening_cards>> vm{{}};
    const root_cell& holder = vm.root(vm.make_node());
    const root_cell& other = vm.root(vm.make_node());

    vm.store(holder, vm.field(0), other);
    vm.heap.compare_exchange_reference(vm.self, holder, vm.field(0), other, holder);
    vm.heap.copy_references(vm.self, other, vm.field(0), holder, vm.field(0), 2);
    CHECK(overwritten == std::vector<address>{0, address_of(other), address_of(holder), 0});
    CHECK(stores == 4);

    vm.collect();
    vm.heap.detach(vm.self);
    CHECK(retirements == 2);
}

TEST_CASE("an inherited after_copy serves until after_store is replaced") {
    STATIC_REQUIRE_FALSE(heap::hooks::outgrew_after_copy<gc::card_table>);
    STATIC_REQUIRE_FALSE(heap::hooks::outgrew_after_copy<renamed_cards>);
    STATIC_REQUIRE(heap::hooks::outgrew_after_copy<listening_cards>);
}
