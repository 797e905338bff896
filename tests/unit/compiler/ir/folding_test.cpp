#include <climits>
#include <cmath>

#include <catch2/catch.hpp>

#include <vmkit/compiler/ir/folding.hpp>

#include "unit/compiler/sketch.hpp"

using namespace vmkit;
using namespace vmkit::compiler::ir;

namespace {

struct folding : test::sketch {
    node& x = parameter();
    node& y = parameter();

    node& folded(node& asked) {
        node* const simpler = fold(graph, asked);
        return simpler != nullptr ? *simpler : asked;
    }
    node& apply(op what, node& left, node& right) { return folded(binary(what, left, right)); }
};

}  // namespace

TEST_CASE_METHOD(folding, "constants fold as Java computes") {
    CHECK(&apply(op::add, integer(INT_MAX), integer(1)) == &integer(INT_MIN));
    CHECK(&apply(op::divide, integer(INT_MIN), integer(-1)) == &integer(INT_MIN));
    CHECK(&apply(op::shift_left, wide(1), integer(65)) == &wide(2));
    CHECK(apply(op::remainder, integer(1), integer(0)).is(op::remainder));
    CHECK(&folded(add({.what = op::convert, .result = type::int32}, {&real(NAN)})) == &integer(0));
}

TEST_CASE_METHOD(folding, "identities and cheaper operators") {
    CHECK(&apply(op::subtract, apply(op::add, integer(3), x), integer(3)) == &x);
    CHECK(&apply(op::bit_xor, x, x) == &integer(0));
    CHECK(apply(op::multiply, integer(8), x).is(op::shift_left));
    CHECK(apply(op::remainder, x, integer(8)).is(op::remainder));
    CHECK(apply(op::remainder, length(parameter(type::reference)), integer(8)).is(op::bit_and));
    CHECK(apply(op::bit_or, apply(op::shift_left, x, integer(5)), apply(op::unsigned_shift_right, x, integer(27)))
              .is(op::rotate_left));
    CHECK(apply(op::divide, parameter(type::float64), real(4)).inputs[1] == &real(0.25));
    CHECK(apply(op::divide, parameter(type::float64), real(3)).is(op::divide));
}

TEST_CASE_METHOD(folding, "a comparison of a compare asks about its inputs, and minds NaN") {
    node& a = parameter(type::float64);
    node& b = parameter(type::float64);
    const std::int64_t if_unordered = GENERATE(-1, 1);
    node& compared = add({.what = op::compare, .result = type::int32, .number = if_unordered}, {&a, &b});
    const node& is_less = folded(sketch::test(condition::less, compared, integer(0)));
    CHECK(is_less.is_negated == (if_unordered < 0));
    CHECK(is_less.question == (if_unordered < 0 ? condition::less_or_equal : condition::less));
    CHECK(is_less.inputs[0] == (if_unordered < 0 ? &b : &a));
}

TEST_CASE_METHOD(folding, "guards that must hold give their input") {
    node& masked = apply(op::bit_and, x, integer(7));
    CHECK(&folded(guard(condition::below, masked, integer(8))) == &masked);
    CHECK(folded(guard(condition::below, masked, integer(7))).is(op::guard));
    node& fresh = allocate();
    CHECK(&folded(non_null(fresh)) == &fresh);
}

TEST_CASE_METHOD(folding, "what an allocation was given is read back") {
    node& array = add({.what = op::allocate_array, .result = type::reference, .state = state()}, {&x});
    CHECK(&folded(length(array)) == &x);
    node& boxed = add({.what = op::box, .result = type::reference, .number = 12, .state = state()}, {&y});
    CHECK(&folded(load_field(boxed, 12)) == &y);
}
