#include <climits>
#include <random>

#include <catch2/catch.hpp>

#include <vmkit/compiler/default_pipeline.hpp>
#include <vmkit/compiler/ir/verifier.hpp>

#include "unit/compiler/graph_runner.hpp"
#include "unit/compiler/sketch.hpp"

using namespace vmkit;
using namespace vmkit::compiler;
using namespace vmkit::compiler::ir;
using test::graph_runner;

namespace {

/// A structured program over three ints and two arrays.
class random_program : public test::sketch {
public:
    explicit random_program(unsigned seed) : random_{seed} {
        for (node*& each : variables_) each = &parameter();
        for (node*& each : arrays_) each = &parameter(type::reference);
        statements(0);
        give(binary(op::add, *variables_[0], binary(op::bit_xor, *variables_[1], *variables_[2])));
        finish();
    }

private:
    unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }
    template <class T>
    T any_of(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

    node& array() { return non_null(*arrays_[below(2)]); }
    node& small() { return integer(any_of({0, 0, 1, 1, -1, 2, 3, 4, 7})); }
    condition question() {
        return any_of({condition::equal, condition::less, condition::less_or_equal, condition::below});
    }

    node& simple() {
        switch (below(8)) {
        case 0: return small();
        case 1: return integer(any_of({INT_MAX, INT_MIN, 0xFF, 0xFFFF, 16, 24, 8, 31, 32, -8}));
        case 2: return length(array());
        case 3:
        case 4: return counters_.empty() ? small() : *counters_[below(counters_.size())];
        default: return *variables_[below(3)];
        }
    }

    node& index() {
        node& base = counters_.empty() || below(6) == 0 ? simple() : *counters_[below(counters_.size())];
        if (below(2) == 0) return base;
        const op what = any_of({op::add, op::add, op::subtract, op::multiply, op::bit_and, op::minimum});
        return binary(what, base, below(3) != 0 ? small() : simple());
    }

    node& expression(unsigned depth = 0) {
        if (depth == 3) return simple();
        const unsigned choice = below(12);
        if (choice < 3) return simple();
        if (choice == 3) return load_field(array(), 12 + 4 * below(2));
        if (choice == 4) {
            node& loaded = array();
            return load_element(loaded, in_range(index(), loaded));
        }
        node& left = expression(depth + 1);
        if (choice == 5) {
            const storage stored = any_of({storage::int8, storage::uint16, storage::int16});
            return add({.what = op::narrow, .result = type::int32, .stored = stored}, {&left});
        }
        node& right = expression(depth + 1);
        if (choice == 6) return binary(op::compare, left, right);
        if (choice == 7) return choose(left, right);
        if (choice == 8) {
            node& divisor = guard(condition::equal, right, integer(0), true);
            return binary(any_of({op::divide, op::remainder}), left, divisor);
        }
        return binary(any_of({op::add, op::subtract, op::multiply, op::bit_and, op::bit_or, op::bit_xor, op::shift_left,
                              op::shift_right, op::unsigned_shift_right, op::minimum, op::maximum}),
                      left, right);
    }

    /// As `?:`, `&&` and inlined predicates give.
    node& choose(node& left, node& right) {
        block* const ways[] = {&new_block(here->frequency / 2), &new_block(here->frequency / 2)};
        block& merge = new_block(here->frequency);
        branch(question(), left, right, *ways[0], *ways[1]).is_negated = below(2) == 0;
        node* chosen[2];
        for (const unsigned way : {0U, 1U}) {
            enter(*ways[way]);
            chosen[way] =
                any_of({&left, &right, &integer(0), &integer(1), &integer(1), &test(question(), right, small())});
            jump(merge);
        }
        enter(merge);
        return phi({chosen[0], chosen[1]});
    }

    void either(unsigned depth) {
        block* const ways[] = {&new_block(here->frequency * 0.8), &new_block(here->frequency * 0.2)};
        block& merge = new_block(here->frequency);
        node& left = below(2) == 0 ? expression(1) : index();
        node& right = simple();
        branch(question(), left, right, *ways[0], *ways[1]).is_negated = below(2) == 0;
        std::array outcomes{variables_, variables_};
        for (const unsigned way : {0U, 1U}) {
            enter(*ways[way]);
            variables_ = outcomes[way];
            statements(depth + 1);
            outcomes[way] = variables_;
            jump(merge);
        }
        enter(merge);
        for (unsigned each = 0; each < 3; ++each) variables_[each] = &phi({outcomes[0][each], outcomes[1][each]});
    }

    void repeat(unsigned depth) {
        const std::int32_t step = any_of({1, 1, 1, -1, -1, 2, -2, 3});
        node& low = below(4) == 0 ? simple() : integer(any_of({0, 0, 1}));
        node& high = below(4) == 0 ? simple() : binary(op::subtract, length(array()), integer(any_of({0, 1, 1, 2})));
        const bool tests_last = below(4) == 0;
        block& header = new_block(here->frequency * 10);
        block& onward = new_block(here->frequency * 9);
        block& after = new_block(here->frequency);
        header.entry_state = state({variables_[0]});
        jump(header);
        enter(header);
        node& counter = phi({step > 0 ? &low : &high});
        node& follower = phi({step > 0 ? &low : &integer(any_of({0, 7}))});
        for (node*& each : variables_) each = &phi({each});
        const auto phis = variables_;
        poll({&counter, variables_[1]});
        counters_.insert(counters_.end(), {&counter, &follower});
        if (tests_last) statements(depth + 1);
        node& next = binary(op::add, counter, integer(step));
        node& tested = tests_last ? next : counter;
        branch(any_of({condition::less, condition::less_or_equal}), step > 0 ? tested : low, step > 0 ? high : tested,
               onward, after);
        const auto at_exit = variables_;
        enter(onward);
        if (!tests_last) statements(depth + 1);
        counters_.resize(counters_.size() - 2);
        graph.append_input(follower, binary(op::add, follower, integer(any_of({step, step, -step, 1, 2}))));
        graph.append_input(counter, next);
        for (unsigned each = 0; each < 3; ++each) graph.append_input(*phis[each], *variables_[each]);
        jump(header);
        enter(after);
        variables_ = at_exit;
    }

    void statement(unsigned depth) {
        const unsigned choice = below(depth < 3 ? 16 : 10);
        if (choice >= 10) return choice < 13 ? repeat(depth) : either(depth);
        if (choice == 9) return void(call());
        node& value = expression(1);
        node& holder = array();
        if (choice < 4) {
            variables_[below(3)] = &value;
        } else if (choice < 6) {
            store_field(holder, 12 + 4 * below(2), value);
        } else if (choice < 8) {
            store_element(holder, in_range(index(), holder), value);
        } else {
            node& checked = guard(question(), value, small(), below(2) == 0);
            checked.reason = deopt_reason::untaken_path;
            checked.state = state({&value});
        }
    }

    void statements(unsigned depth) {
        for (unsigned count = below(depth == 0 ? 3 : 2) + 1; count > 0; --count) statement(depth);
    }

    std::mt19937 random_;
    std::array<node*, 3> variables_{};
    std::array<node*, 2> arrays_{};
    std::vector<node*> counters_;
};

graph_runner random_heap(std::mt19937& random) {
    graph_runner runner;
    for (unsigned count = 0; count < 2; ++count) {
        runner.arrays.push_back({std::vector<std::int32_t>(random() % 4 == 0 ? random() % 12 : 8)});
        for (std::int32_t& each : runner.arrays.back().elements) each = static_cast<std::int32_t>(random() % 9) - 1;
    }
    return runner;
}

std::vector<std::int64_t> random_arguments(std::mt19937& random) {
    constexpr std::int64_t integers[] = {0, 1, 2, 3, 5, 7, 8, -1, -7, 300, INT_MAX, INT_MAX - 1, INT_MIN};
    constexpr std::int64_t references[] = {1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 0};
    const auto any_of = [&](const auto& choices) { return choices[random() % std::size(choices)]; };
    return {any_of(integers), any_of(integers), any_of(integers), any_of(references), any_of(references)};
}

}  // namespace

TEST_CASE("the passes keep the meaning of random graphs, and make no access unsafe") {
    using enum graph_runner::ending;
    using scalar_pipeline =
        default_pipeline::without<pass<passes::vectorize_loops>>::without<pass<passes::remove_allocations>>;
    constexpr unsigned programs = 1500;
    unsigned finished = 0;
    unsigned left_early = 0;
    for (unsigned seed = 0; seed < programs; ++seed) {
        random_program original{seed};
        random_program optimized{seed};
        CAPTURE(seed);
        for (const pipeline_step& step : scalar_pipeline::steps()) {
            step.run(optimized.graph);
            if (const auto flaw = find_flaw(optimized.graph))
                FAIL(step.name << ": " << *flaw << '\n' << to_text(optimized.graph));
        }
        std::mt19937 random{seed};
        for (unsigned trial = 0; trial < 6; ++trial) {
            graph_runner expected = random_heap(random);
            graph_runner actual = expected;
            const std::vector<std::int64_t> arguments = random_arguments(random);
            const auto expected_ending = expected.run(original.graph, arguments);
            const auto ending = actual.run(optimized.graph, arguments);
            left_early += expected_ending == returned && ending == left_before_loop;
            if (expected_ending == ran_too_long || ending == ran_too_long || ending == left_before_loop) continue;
            finished += ending == returned;
            if (ending != expected_ending || actual.result != expected.result || actual.arrays != expected.arrays) {
                FAIL(Catch::Detail::stringify(arguments) << '\n'
                                                         << to_text(original.graph) << "became\n"
                                                         << to_text(optimized.graph));
            }
        }
    }
    CHECK(finished > programs);
    CHECK(left_early < finished / 10);
}
