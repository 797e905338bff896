#include <climits>

#include <catch2/catch.hpp>

#include <vmkit/compiler/default_pipeline.hpp>
#include <vmkit/compiler/ir/verifier.hpp>

#include "unit/compiler/graph_runner.hpp"
#include "unit/compiler/sketch.hpp"

using namespace vmkit;
using namespace vmkit::compiler::ir;
using namespace vmkit::compiler::passes;

namespace {

struct program : test::sketch {
    node& x = parameter();
    node& y = parameter();
    node& a = non_null(parameter(type::reference));
    node& b = parameter(type::reference);

    void run(std::initializer_list<bool (*)(compiler::ir::graph&)> steps) {
        finish();
        for (const auto step : steps) {
            step(graph);
            REQUIRE(find_flaw(graph).value_or("") == "");
        }
    }

    /// `x < y ? if_so() : if_not()`
    node& choose(auto if_so, auto if_not) {
        block& first = new_block(0.9);
        block& second = new_block(0.1);
        block& merge = new_block();
        branch(condition::less, x, y, first, second);
        enter(first);
        node& one = if_so();
        jump(merge);
        enter(second);
        node& other = if_not();
        jump(merge);
        enter(merge);
        return phi({&one, &other});
    }

    static auto just(node& value) {
        return [&value]() -> node& { return value; };
    }

    node& after_call(node& value) {
        call();
        return value;
    }
};

}  // namespace

TEST_CASE_METHOD(program, "simplify makes a diamond a minimum or a test") {
    node& least = choose(just(x), just(y));
    const node& sum = give(binary(op::add, least, choose(just(integer(0)), just(integer(1))))).input(0);
    run({simplify});
    CHECK(graph.blocks.size() == 1);
    CHECK(sum.input(0).is(op::minimum));
    CHECK((sum.input(1).is(op::test) && sum.input(1).is_negated));
}

TEST_CASE_METHOD(program, "simplify keeps what all paths checked of one value") {
    node& checked = choose([&]() -> node& { return non_null(b); }, [&]() -> node& { return non_null(b); });
    const node& load = give(load_field(non_null(checked), 12)).input(0);
    run({simplify});
    CHECK(number_of(op::phi) == 0);
    CHECK(load.input(0).is(op::refine));
}

TEST_CASE_METHOD(program, "simplify threads a jump through a phi of constants") {
    node& flag = choose([&]() -> node& { return after_call(integer(1)); }, just(integer(0)));
    block& yes = new_block();
    block& no = new_block();
    branch(condition::equal, flag, integer(0), no, yes);
    for (block* const each : {&yes, &no}) {
        enter(*each);
        give(each == &yes ? x : y);
    }
    run({simplify});
    CHECK(number_of(op::branch) == 1);
    CHECK(number_of(op::phi) == 0);
}

TEST_CASE_METHOD(program, "a check that an earlier one implies goes, and its users rest on that one") {
    node& first = non_null(b);
    const node& load = load_field(non_null(b), 12);
    in_range(integer(3), a);
    in_range(integer(2), a);
    in_range(integer(4), a);
    give(binary(op::add, binary(op::multiply, x, y), binary(op::multiply, y, x)));
    run({number_values});
    CHECK(load.inputs[0] == &first);
    CHECK(number_of(op::guard) == 4);
    CHECK(number_of(op::multiply) == 1);
}

TEST_CASE_METHOD(program, "a guard's state does not keep the test that it replaced") {
    node& is_less = sketch::test(condition::less, x, y);
    node& expected = guard(condition::equal, is_less, integer(0));
    expected.reason = deopt_reason::untaken_path;
    expected.state = state({&is_less});
    give(x);
    run({simplify, settle_failed_tests, remove_dead_code});
    CHECK(number_of(op::test) == 0);
    CHECK(expected.state->values[0].held == &integer(1));
}

TEST_CASE_METHOD(program, "a redundant check of an invariant index does not tie its load to the loop") {
    count(integer(0), length(a), 1, [&](node& row) {
        count(x, y, 1, [&](node&) {
            node& other = non_null(b);
            in_range(row, other);
            store_field(other, 12, load_element(a, in_range(row, a)));
        });
    });
    give(x);
    run({number_values, hoist_invariants});
    CHECK(number_of(op::load_element, 2) == 0);
}

TEST_CASE_METHOD(program, "a loop's own test proves a range check") {
    const int offset = GENERATE(0, 1, 2, -1);
    count(integer(0), binary(op::subtract, length(a), integer(1)), 1,
          [&](node& i) { store_element(a, in_range(binary(op::add, i, integer(offset)), a), x); });
    give(x);
    run({simplify, number_values});
    CHECK(number_of(op::guard, 1) == (offset == 0 || offset == 1 ? 0 : 1));
}

TEST_CASE_METHOD(program, "a remainder or a mask by the length is in range") {
    node& size = length(a);
    node& divisor = guard(condition::equal, size, integer(0), true);
    in_range(binary(op::remainder, binary(op::bit_and, x, integer(INT_MAX)), divisor), a);
    in_range(binary(op::bit_and, x, binary(op::subtract, size, integer(1))), a);
    const node& may_be_negative = in_range(binary(op::remainder, x, divisor), a);
    give(x);
    run({number_values});
    CHECK(number_of(op::guard) == 3);
    CHECK(may_be_negative.is(op::guard));
}

TEST_CASE_METHOD(program, "loads follow stores across a merge, but not past what may write") {
    choose([&]() -> node& { return store_field(a, 12, x).input(1); },
           [&]() -> node& { return store_field(a, 12, y).input(1); });
    store_field(non_null(b), 16, x);
    bool is_forwarded = false;
    SECTION("another field") { is_forwarded = true; }
    SECTION("another holder") { store_field(non_null(b), 12, x); }
    SECTION("a call") { call(); }
    SECTION("a volatile load") { load_field(a, 20).order = memory_order::sequential; }
    SECTION("a releasing store") { store_field(a, 20, x).order = memory_order::release; }
    const node& result = give(load_field(a, 12));
    run({eliminate_loads});
    CHECK(result.input(0).is(is_forwarded ? op::phi : op::load_field));
}

TEST_CASE_METHOD(program, "a new object is zero, and a narrow store truncates") {
    node& fresh = allocate();
    store_field(fresh, 16, x, storage::int8);
    node& zero = load_field(fresh, 12);
    const node& sum = give(binary(op::add, zero, load_field(fresh, 16, storage::int8))).input(0);
    run({eliminate_loads});
    CHECK(sum.inputs[0] == &integer(0));
    CHECK(sum.input(1).is(op::narrow));
}

TEST_CASE_METHOD(program, "a field that a loop updates is not loaded in it") {
    count(x, y, 1, [&](node& i) { store_field(a, 12, binary(op::add, load_field(a, 12), i)); });
    give(x);
    run({hoist_invariants, eliminate_loads});
    CHECK(number_of(op::load_field, 1) == 0);
    CHECK(number_of(op::store_field, 1) == 1);
}

TEST_CASE_METHOD(program, "a store is dead only if nothing can see it") {
    store_field(a, 12, x);
    const bool may_leave = GENERATE(false, true);
    if (may_leave) non_null(b);
    store_field(a, 12, y);
    give(x);
    run({remove_dead_stores});
    CHECK(number_of(op::store_field) == (may_leave ? 2 : 1));
}

TEST_CASE_METHOD(program, "a store is not dead if another thread may be handed its holder") {
    store_field(a, 12, x);
    const bool publishes = GENERATE(false, true);
    publishes ? store_field(a, 20, b, storage::reference) : store_field(a, 20, x);
    store_field(a, 12, y);
    give(x);
    run({remove_dead_stores});
    CHECK(number_of(op::store_field) == (publishes ? 3 : 2));
}

TEST_CASE_METHOD(program, "only a plain access is merged, hoisted or removed") {
    const memory_order order = GENERATE(memory_order::plain, memory_order::opaque, memory_order::sequential);
    store_field(a, 12, x).order = order;
    store_field(a, 12, y);
    count(x, y, 1, [&](node&) { load_field(a, 12).order = order; });
    give(x);
    run({hoist_invariants, eliminate_loads, number_values, remove_dead_stores, remove_dead_code});
    CHECK(number_of(op::store_field) == (order == memory_order::plain ? 1 : 2));
    CHECK(number_of(op::load_field, 1) == (order == memory_order::plain ? 0 : 1));
}

TEST_CASE_METHOD(program, "a guard and its load leave a loop only if it has an entry state") {
    const node& counter = count(x, y, 1, [&](node& i) { store_element(a, i, load_field(non_null(b), 12)); });
    give(x);
    const bool has_failed = GENERATE(false, true);
    if (has_failed) counter.owner->entry_state = nullptr;
    run({hoist_invariants});
    CHECK(number_of(op::guard, 1) + number_of(op::load_field, 1) == (has_failed ? 2 : 0));
}

TEST_CASE_METHOD(program, "one guard before a loop stands for its range checks, and is exact") {
    using enum test::graph_runner::ending;
    count(x, y, 2, [&](node& i) { store_element(a, in_range(binary(op::add, i, integer(1)), a), i); });
    give(x);
    run({hoist_invariants, remove_range_checks});
    REQUIRE(number_of(op::guard, 1) == 0);

    const auto ending_for = [&](std::int64_t start, std::int64_t limit) {
        test::graph_runner runner;
        runner.arrays.push_back({std::vector<std::int32_t>(8)});
        return runner.run(graph, {start, limit, 1, 0});
    };
    CHECK(ending_for(0, 8) == returned);
    CHECK(ending_for(-1, 7) == returned);
    CHECK(ending_for(100, -100) == returned);
    CHECK(ending_for(1, 8) == left_before_loop);
    CHECK(ending_for(-2, 4) == left_before_loop);
    CHECK(ending_for(0, INT_MAX) == left_before_loop);
}

TEST_CASE_METHOD(program, "only a brief loop loses its poll") {
    count(x, y, 1, [&](node&) { call(); });
    count(integer(0), integer(16), 1, [](node&) {});
    count(x, y, 1, [&](node&) { choose([&]() -> node& { return after_call(x); }, just(y)); });
    give(x);
    run({remove_polls});
    CHECK(number_of(op::poll) == 2);
    CHECK(graph.loops.front()->header->nodes.front()->is(op::poll));
    CHECK(graph.loops.back()->header->nodes.front()->is(op::poll));
}

TEST_CASE_METHOD(program, "dead code goes, and what a state names stays") {
    choose(just(x), just(y));
    load_field(a, 12);
    allocate();
    poll({&binary(op::multiply, x, y)});
    give(x);
    run({remove_dead_code});
    CHECK(number_of(op::phi) + number_of(op::load_field) + number_of(op::allocate_instance) == 0);
    CHECK(number_of(op::multiply) == 1);
}

TEST_CASE_METHOD(program, "what only a cold block uses sinks into it") {
    node& product = binary(op::multiply, x, y);
    node& cold = binary(op::add, product, x);
    node& warm = binary(op::subtract, x, y);
    give(choose(just(warm), just(cold)));
    run({sink_to_cold_blocks});
    CHECK(product.owner->frequency == 0.1);
    CHECK(warm.owner == graph.blocks.front());
}
