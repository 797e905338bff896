#include <catch2/catch.hpp>

#include <stdexcept>

#include <vmkit/inlining/by_profile.hpp>
#include <vmkit/inlining/by_size.hpp>
#include <vmkit/inlining/off.hpp>
#include <vmkit/testing/inlining_contract.hpp>

#include "../../../examples/papers/knapsack.hpp"
#include "contracts/nameless.hpp"

using namespace vmkit;
using inlining::call;
using inlining::verdict;

namespace {

/// Its budget is for the whole process, and not for one compilation.
struct spends_for_good : inlining::off {
    static verdict decide(const call& /*site*/) {
        static int left = 100;
        return --left >= 0 ? verdict::accept() : verdict::refuse("the budget is spent");
    }
};

struct gives_no_reason : inlining::off {
    static verdict decide(const call& site) { return {site.depth < 3, ""}; }
};

struct trips_on_recursion : inlining::off {
    static verdict decide(const call& site) {
        if (site.recursion > 1) throw std::logic_error{"recursion"};
        return verdict::accept();
    }
};

struct answers_too_few : inlining::by_size<35> {
    static std::vector<bool> choose(std::span<const inlining::trial_call> /*calls*/) { return {}; }
};

struct chooses_orphans : inlining::by_size<35> {
    static std::vector<bool> choose(std::span<const inlining::trial_call> calls) {
        std::vector<bool> is_chosen;
        for (const inlining::trial_call& each : calls) is_chosen.push_back(each.parent.has_value());
        return is_chosen;
    }
};

call with(unsigned nodes, double frequency) {
    return {.callee = {.bytecode_size = std::size_t{2} * nodes}, .callee_nodes = nodes, .frequency = frequency};
}

}  // namespace

TEMPLATE_TEST_CASE("a stock inlining policy keeps the contract", "", inlining::off, inlining::by_size<35>,
                   inlining::by_profile<>, inlining::by_profile<0>) {
    CHECK(testing::check_inlining<TestType>().text() == "");
}

TEST_CASE("the contract catches unlawful inlining policies") {
    CHECK(testing::check_inlining<spends_for_good>().text() == "equal calls get the same verdict\n");
    CHECK(testing::check_inlining<gives_no_reason>().text() == "a refusal has a reason\n");
    CHECK(testing::check_inlining<trips_on_recursion>().text() == "it throws nothing\n");
    CHECK(testing::check_inlining<answers_too_few>().text() == "`choose` has one answer for each call\n");
    CHECK(testing::check_inlining<chooses_orphans>().text() == "no call is chosen without its parent\n");
    CHECK(testing::check_inlining<nameless<inlining::off>>().text() == "it has a name\n");
}

TEST_CASE("by_profile takes larger callees at hotter calls, and keeps a budget for loops") {
    using policy = inlining::by_profile<500>;
    CHECK(policy::decide(with(5, 0)).inlines);
    CHECK(policy::decide(with(20, 0)).reason == "the call is rare");
    CHECK(policy::decide(with(20, 0.1)).inlines);
    CHECK(policy::decide(with(100, 0.1)).reason == "it is too large");
    CHECK(policy::decide(with(100, 1)).inlines);

    call late = with(100, 1);
    late.graph_nodes = 600;
    CHECK(policy::decide(late).reason == "the budget is spent");
    late.frequency = 10;
    CHECK(policy::decide(late).inlines);
}

TEST_CASE("HotSpot's sizes replace a policy's own") {
    call warm = with(100, 0.1);
    CHECK_FALSE(inlining::by_size<199>::decide(warm).inlines);
    CHECK(inlining::by_size<200>::decide(warm).inlines);
    warm.max_inline_size = 200;
    CHECK(inlining::by_size<199>::decide(warm).inlines);
    CHECK(inlining::by_profile<>::decide(warm).inlines);

    call hot = with(100, 1);
    hot.freq_inline_size = 199;
    CHECK_FALSE(inlining::by_profile<>::decide(hot).inlines);
}

TEST_CASE("the knapsack paper takes the best set, where the best ratio first would not") {
    // The capacity is 600, and the first ten nodes of a callee are free.
    const std::vector<inlining::trial_call> flat{{with(410, 5)}, {with(310, 3)}, {with(310, 3)}, {with(10, 0)}};
    CHECK(papers::knapsack::choose(flat) == std::vector{false, true, true, true});

    const std::vector<inlining::trial_call> nested{{with(310, 1)}, {with(510, 5)}, {with(310, 9), 0}, {with(10, 1), 1}};
    CHECK(papers::knapsack::choose(nested) == std::vector{true, false, true, false});
}
