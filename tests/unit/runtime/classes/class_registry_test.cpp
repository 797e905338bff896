#include <catch2/catch.hpp>

#include <algorithm>
#include <cstddef>
#include <random>
#include <vector>

#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/runtime.hpp>

using namespace vmkit;

TEST_CASE("a chain of owners is traced with few look-ups for each") {
    constexpr std::size_t length = 2000;
    const runtime vm{{}};
    class_registry& registry = *vm.classes;
    std::vector<class_owner*> chain(length);
    for (class_owner*& owner : chain) owner = &registry.create_weak_owner();
    std::ranges::shuffle(chain, std::mt19937{1});

    // Each owner refers to the holder of the next. Nothing refers to the last.
    std::vector<object> holders(length);
    for (std::size_t index = 0; index < length; ++index) {
        chain[index]->set_holder(chain[index]->add_root(&holders[index]));
        if (index + 2 < length) chain[index]->add_root(&holders[index + 1]);
    }

    std::size_t lookups = 0;
    const auto survivor = [&](object*) -> object* {
        ++lookups;
        return nullptr;
    };
    const auto reach = [&](root_cell& cell) {
        class_owner& owner = *chain[static_cast<std::size_t>(cell - holders.data())];
        if (!owner.reached_flag()->exchange(true)) registry.note_reached(owner);
    };
    registry.visit_roots(root_scope::unloading, {}, reach);
    const class_owner::pin first{*chain.front()};
    while (registry.visit_reached_metadata(survivor, reach)) continue;

    CHECK(std::ranges::count_if(chain, &class_owner::is_dying) == 1);
    CHECK(chain.back()->is_dying());
    CHECK(lookups <= 2 * length);
}
