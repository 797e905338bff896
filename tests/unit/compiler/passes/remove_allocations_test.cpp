#include <catch2/catch.hpp>

#include <vmkit/compiler/ir/verifier.hpp>
#include <vmkit/compiler/passes/remove_allocations.hpp>
#include <vmkit/runtime/classes/java_class.hpp>

#include "unit/compiler/sketch.hpp"

using namespace vmkit;
using namespace vmkit::compiler;
using ir::op;
using ir::storage;

namespace {

struct allocating : test::sketch {
    java_class pair;
    java_class ints;

    allocating() {
        pair.instance_size = 24;
        ints.kind = shape_kind::primitive_array;
        ints.element_shift = 2;
    }

    node& array(node& size) {
        return add({.what = op::allocate_array, .result = type::reference, .subject = &ints, .state = state()},
                   {&size});
    }

    node& box(node& primitive) {
        return add({.what = op::box, .result = type::reference, .number = 8, .subject = &pair, .state = state()},
                   {&primitive});
    }

    bool run() {
        const bool changed = passes::remove_allocations_for(finish(), {8, 0, 8, 16, 4});
        CHECK(find_flaw(graph).value_or("") == "");
        return changed;
    }
};

}  // namespace

TEST_CASE_METHOD(allocating, "a state names a removed object with its members and locks of that moment") {
    node& argument = parameter();
    node& made = allocate(&pair);
    node& before = poll({&made});
    add({.what = op::lock, .state = state()}, {&non_null(made)});
    store_field(made, 8, argument);
    node& locked = poll({&made});
    add({.what = op::unlock, .state = state()}, {&made});
    node& result = give(load_field(made, 8));

    REQUIRE(run());
    CHECK(number_of(op::allocate_instance) + number_of(op::lock) + number_of(op::unlock) + number_of(op::guard) == 0);
    CHECK(&result.input(0) == &argument);
    REQUIRE(before.removed.size() == 1);
    CHECK(before.removed[0].removed == before.state->values[0].held);
    CHECK(before.removed[0].members.empty());
    CHECK(before.removed[0].lock_count == 0);
    REQUIRE(locked.removed[0].members.size() == 1);
    CHECK(locked.removed[0].members[0].held == &argument);
    CHECK(locked.removed[0].lock_count == 1);
}

TEST_CASE_METHOD(allocating, "a member that a loop changes becomes a phi") {
    node& limit = parameter();
    node& made = allocate(&pair);
    node* sum = nullptr;
    count(integer(0), limit, 1, [&](node& turn) {
        sum = &binary(op::add, load_field(made, 8), turn);
        store_field(made, 8, *sum);
    });
    node& result = give(load_field(made, 8));

    REQUIRE(run());
    REQUIRE(result.input(0).is(op::phi));
    CHECK(&result.input(0).input(0) == &integer(0));
    CHECK(&result.input(0).input(1) == sum);
    CHECK(&sum->input(0) == &result.input(0));
}

TEST_CASE_METHOD(allocating, "objects that hold only each other are all removed") {
    node& outer = allocate(&pair);
    node& inner = allocate(&pair);
    store_field(outer, 8, inner, storage::reference);
    store_field(inner, 8, outer, storage::reference);
    store_field(inner, 12, integer(7));
    node& stop = poll({&outer});
    node& result = give(load_field(outer, 12));

    REQUIRE(run());
    CHECK(number_of(op::allocate_instance) == 0);
    CHECK(stop.removed.size() == 2);
    CHECK(&result.input(0) == &integer(0));
}

TEST_CASE_METHOD(allocating, "an object that is read back from its holder is removed after it") {
    node& outer = allocate(&pair);
    node& inner = allocate(&pair);
    store_field(inner, 12, integer(300), storage::int8);
    store_field(outer, 8, inner, storage::reference);
    node& stop = poll({&outer});
    node& result = give(load_field(load_field(outer, 8, storage::reference), 12, storage::int8));

    REQUIRE(run());
    CHECK(number_of(op::allocate_instance) == 0);
    CHECK(stop.removed.size() == 2);
    CHECK(result.input(0).is(op::narrow));
}

TEST_CASE_METHOD(allocating, "an object stays if anything else could see it") {
    node& other = parameter(type::reference);
    node& made = allocate(&pair);
    SECTION("stored") { store_field(other, 8, made, storage::reference); }
    SECTION("held by one that escapes") {
        node& holder = allocate(&pair);
        store_field(holder, 8, made, storage::reference);
        store_field(other, 8, holder, storage::reference);
    }
    SECTION("kept alive") { add({.what = op::keep_alive}, {&made}); }
    SECTION("finalizable") { pair.has_finalizer = true; }
    SECTION("a Reference") { pair.kind = shape_kind::weak_reference; }
    give(integer(0));
    CHECK_FALSE(run());
}

TEST_CASE_METHOD(allocating, "an array is removed only if every index is constant") {
    node& argument = parameter();
    node& made = array(integer(2));
    store_element(made, integer(1), argument);
    const bool is_constant = GENERATE(true, false);
    node& result = give(load_element(made, is_constant ? integer(1) : argument));
    CHECK(run() == is_constant);
    CHECK((&result.input(0) == &argument) == is_constant);
}

TEST_CASE_METHOD(allocating, "boxes that a loop carries become a phi of primitives") {
    node& limit = parameter();
    node& first = box(integer(0));
    node* carried = nullptr;
    node* stop = nullptr;
    node& counter = count(integer(0), limit, 1, [&](node& turn) {
        block& body = *here;
        enter(*turn.owner);
        carried = &phi({&first});
        enter(body);
        stop = &poll({carried});
        graph.append_input(*carried, box(binary(op::add, load_field(non_null(*carried), 8), turn)));
    });
    node& result = give(load_field(*carried, 8));

    REQUIRE(run());
    CHECK(number_of(op::box) == 0);
    CHECK(result.input(0).owner == counter.owner);
    CHECK(result.input(0).result == type::int32);
    REQUIRE(stop->removed.size() == 1);
    CHECK(stop->removed[0].removed->is_box);
    CHECK(stop->removed[0].members[0].held == &result.input(0));
}

TEST_CASE_METHOD(allocating, "an object that escapes only in a cold block is allocated there") {
    node& argument = parameter();
    node& other = parameter(type::reference);
    node& made = allocate(&pair);
    store_field(made, 8, argument);
    block& rare = new_block(0.01);
    block& usual = new_block(0.99);
    block& after = new_block();
    branch(condition::equal, argument, integer(0), rare, usual);
    enter(rare);
    const node& leak = store_field(other, 8, made, storage::reference);
    jump(after);
    enter(usual);
    jump(after);
    enter(after);
    const bool is_needed_after = GENERATE(false, true);
    if (is_needed_after) poll({&made});
    give(argument);

    CHECK(run() == !is_needed_after);
    CHECK(number_of(op::allocate_instance) == 1);
    CHECK((leak.input(1).owner == &rare) == !is_needed_after);
    CHECK(number_of(op::store_field) == 2);
    CHECK(number_of(op::load_field) == 0);
}
