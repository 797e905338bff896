#include <catch2/catch.hpp>

#include <vmkit/compiler/ir/verifier.hpp>
#include <vmkit/compiler/passes/remove_locks.hpp>

#include "unit/compiler/sketch.hpp"

using namespace vmkit;
using namespace vmkit::compiler;
using ir::op;

namespace {

struct locking : test::sketch {
    node& one = parameter(type::reference);
    node& other = parameter(type::reference);

    void lock(node& object) { add({.what = op::lock, .state = state()}, {&object}); }
    void unlock(node& object) { add({.what = op::unlock, .state = state()}, {&object}); }

    bool run() {
        give(integer(0));
        const bool changed = passes::remove_locks(finish());
        CHECK(find_flaw(graph).value_or("") == "");
        return changed;
    }
};

}  // namespace

TEST_CASE_METHOD(locking, "a nested lock is removed, and the states within it owe it") {
    lock(one);
    lock(other);
    lock(one);
    const node& within = poll();
    unlock(one);
    const node& after = poll();
    unlock(other);
    unlock(one);

    REQUIRE(run());
    CHECK(number_of(op::lock) == 2);
    CHECK(number_of(op::unlock) == 2);
    REQUIRE(within.removed.size() == 1);
    CHECK(within.removed[0].members[0].held == &one);
    CHECK(within.removed[0].lock_count == 1);
    CHECK(after.removed.empty());
}

TEST_CASE_METHOD(locking, "neighbouring locked regions join unless a state stands between them") {
    const bool has_state = GENERATE(false, true);
    lock(one);
    unlock(one);
    if (has_state) poll();
    lock(one);
    unlock(one);
    lock(other);
    unlock(other);

    CHECK(run() == !has_state);
    CHECK(number_of(op::lock) == (has_state ? 3 : 2));
    CHECK(number_of(op::unlock) == number_of(op::lock));
}
