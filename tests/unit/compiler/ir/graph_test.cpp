#include <catch2/catch.hpp>

#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/default_pipeline.hpp>
#include <vmkit/compiler/ir/printing.hpp>
#include <vmkit/compiler/ir/verifier.hpp>

#include "../../../../examples/passes/skip_bit_counts.hpp"
#include "unit/compiler/sketch.hpp"

using namespace vmkit::compiler;
using namespace vmkit::compiler::ir;
using Catch::Contains;
using vmkit::test::sketch;

TEST_CASE_METHOD(sketch, "a loop with two ways in gets one entering block") {
    node& x = parameter();
    block& after = new_block();
    block& header = new_block();
    block& aside = new_block();
    block& unreachable = new_block();
    branch(condition::less, x, integer(0), header, aside);
    enter(header);
    branch(condition::less, x, integer(5), header, after);
    for (block* const each : {&aside, &unreachable}) {
        enter(*each);
        jump(header);
    }
    enter(header);
    node& merged = phi({&integer(1), &integer(2), &integer(3), &integer(4)});
    enter(after);
    give(merged);
    finish();

    REQUIRE(find_flaw(graph).value_or("") == "");
    REQUIRE(graph.loops.size() == 1);
    CHECK(graph.loops[0]->end == header.index + 1);
    CHECK(to_text(merged.input(0)).ends_with("phi.int32 1, 3"));
    CHECK(merged.inputs[1] == &integer(2));
    CHECK(dominates(header, after));
    CHECK_FALSE(dominates(aside, header));
}

TEST_CASE_METHOD(sketch, "an irreducible loop is declined") {
    block& one = new_block();
    block& other = new_block();
    branch(condition::less, parameter(), integer(0), one, other);
    enter(one);
    jump(other);
    enter(other);
    jump(one);
    CHECK_THROWS_AS(finish(), abandoned);
}

TEST_CASE_METHOD(sketch, "the verifier names a flaw") {
    node& x = parameter();
    node& sum = binary(op::add, x, integer(1));
    node& polled = poll({&sum});
    node& later = binary(op::add, x, integer(2));
    give(sum);
    REQUIRE(find_flaw(finish()).value_or("") == "");

    const auto flaw = [&] { return find_flaw(graph).value_or(""); };
    SECTION("order") {
        polled.state->values[0].held = &later;
        CHECK_THAT(flaw(), Contains("does not dominate"));
    }
    SECTION("type") {
        sum.inputs[1] = &wide(1);
        CHECK_THAT(flaw(), Contains("wrong number or type"));
    }
    SECTION("state") {
        polled.state = nullptr;
        CHECK_THAT(flaw(), Contains("has no state"));
    }
    SECTION("phi") {
        phi({&x});
        CHECK_THAT(flaw(), Contains("an input for each predecessor"));
    }
    SECTION("terminator") {
        here->nodes.pop_back();
        CHECK_THAT(flaw(), Contains("has no terminator"));
    }
}

TEST_CASE_METHOD(sketch, "a graph is printed as text and for Graphviz") {
    give(count(integer(0), parameter(), 1, [](node&) {}));
    CHECK_THAT(to_text(finish()), Contains("b1 from b0, b2; frequency 100") && Contains(" -> b2 -> b3"));
    CHECK_THAT(to_graphviz(graph, "a \"b\""),
               Contains("digraph \"a \\\"b\\\"\"") && Contains("b2 -> b1 [style=dashed]"));
}

TEST_CASE("a pipeline is edited by naming a pass") {
    using first = pass<passes::simplify>;
    using second = pass<passes::number_values>;
    using own = pass<example::skip_bit_counts>;
    using both = pipeline<first, second>;
    CHECK(both::insert_after<first, own>::name() == "pipeline<simplify, skip_bit_counts, number_values>");
    CHECK(both::insert_before<first, own>::name() == "pipeline<skip_bit_counts, simplify, number_values>");
    CHECK(both::replace<second, own>::name() == "pipeline<simplify, skip_bit_counts>");
    CHECK(both::without<first>::without<second>::steps().empty());
}

TEST_CASE_METHOD(sketch, "the example pass turns a test of a bit count into one of the bits") {
    node& bits = parameter(type::int64);
    node& count = add({.what = op::bit_count, .result = type::int32}, {&bits});
    node& is_empty = sketch::test(condition::equal, count, integer(0));
    node& is_single = sketch::test(condition::equal, count, integer(1));
    give(binary(op::add, is_empty, is_single));
    CHECK(example::skip_bit_counts(finish()));
    CHECK(is_empty.inputs[0] == &bits);
    CHECK(is_single.inputs[0] == &count);
    CHECK(find_flaw(graph).value_or("") == "");
}
