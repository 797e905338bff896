#include <catch2/catch.hpp>

#include <vmkit/compiler/ir/vector_program.hpp>
#include <vmkit/compiler/ir/verifier.hpp>
#include <vmkit/compiler/passes/unroll_loops.hpp>
#include <vmkit/compiler/passes/vectorize_loops.hpp>

#include "unit/compiler/sketch.hpp"

using namespace vmkit;
using namespace vmkit::compiler;
using ir::op;
using ir::storage;

namespace {

/// What the loops compute is compared with HotSpot in tests/java/programs/compiler.
struct looping : test::sketch {
    node& from = parameter(type::reference);
    node& to = parameter(type::reference);
    node& limit = parameter();

    void loop(auto body) { give(count(integer(0), limit, 1, body)); }

    /// 0 if the loop is left alone.
    unsigned vector_lanes() {
        passes::vectorize_loops_for(finish(), {8, 0, 8, 16, 4});
        CHECK(find_flaw(graph).value_or("") == "");
        for (const block* each : graph.blocks) {
            for (const node* member : each->nodes) {
                if (member->is(op::vector_loop)) return ir::vector_program::of(*member).lanes;
            }
        }
        return 0;
    }
};

}  // namespace

TEST_CASE_METHOD(looping, "a vector holds as many turns as the widest value allows") {
    const auto [stored, what, lanes] = GENERATE(table<storage, op, unsigned>({{storage::int8, op::add, 32},
                                                                              {storage::int8, op::shift_right, 8},
                                                                              {storage::uint16, op::multiply, 16},
                                                                              {storage::int32, op::minimum, 8},
                                                                              {storage::int32, op::divide, 0},
                                                                              {storage::int64, op::bit_xor, 4},
                                                                              {storage::float64, op::divide, 4}}));
    loop([&, element = storage{stored}, operation = op{what}](node& turn) {
        node& loaded = load_element(from, turn, element);
        store_element(to, turn, binary(operation, loaded, loaded), element);
    });
    CHECK(vector_lanes() == lanes);
    CHECK(number_of(op::test) == 0);
}

TEST_CASE_METHOD(looping, "a turn that reads what a recent one stored is not vectorised") {
    const int distance = GENERATE(-1, 0, 1, 3, 8);
    loop([&](node& turn) { store_element(to, binary(op::add, turn, integer(distance)), load_element(to, turn)); });
    CHECK(vector_lanes() == (distance == 1 || distance == 3 ? 0 : 8));
}

TEST_CASE_METHOD(looping, "arrays that may overlap are compared at run time") {
    loop([&](node& turn) { store_element(to, binary(op::add, turn, integer(1)), load_element(from, turn)); });
    CHECK(vector_lanes() == 8);
    CHECK(number_of(op::test) == 2);
}

TEST_CASE_METHOD(looping, "integers are summed in vectors, and floating-point numbers in order") {
    const storage stored = GENERATE(storage::int64, storage::float64);
    loop([&](node& turn) {
        block& body = *here;
        enter(*turn.owner);
        node& sum = phi({&graph.constant(type_of(stored), 0)});
        enter(body);
        graph.append_input(sum, binary(op::add, sum, load_element(from, turn, stored)));
    });
    CHECK(vector_lanes() == (stored == storage::int64 ? 4 : 0));
}

TEST_CASE_METHOD(looping, "a loop with a check is not vectorised") {
    loop([&](node& turn) { store_element(to, in_range(turn, to), turn); });
    CHECK(vector_lanes() == 0);
}

TEST_CASE_METHOD(looping, "four unrolled turns share a poll and a test") {
    loop([&](node& turn) { store_element(to, in_range(turn, to), turn); });
    REQUIRE(passes::unroll_loops(finish()));
    CHECK(find_flaw(graph).value_or("") == "");
    CHECK(graph.loops.size() == 2);
    CHECK(number_of(op::store_element, 1) == 4 + 1);
    CHECK(number_of(op::guard, 1) == 4 + 1);
    CHECK(number_of(op::poll, 1) == 1 + 1);
    CHECK(number_of(op::branch, 1) == 1 + 1);
}

TEST_CASE_METHOD(looping, "a loop that calls is not unrolled") {
    loop([&](node&) { call(); });
    CHECK_FALSE(passes::unroll_loops(finish()));
}
