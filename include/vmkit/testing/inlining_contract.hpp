#pragma once

#include <random>
#include <span>
#include <vector>

#include <vmkit/inlining/concept.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

namespace detail {

/// From the smallest callees to the largest, and from calls that never run to those in nested loops.
inline std::vector<inlining::call> varied_calls() {
    std::minstd_rand random;
    const auto below_power_of_two = [&random](unsigned most_bits) {
        const unsigned bits = random() % (most_bits + 1);
        return static_cast<unsigned>(random() % (1U << bits));
    };
    std::vector<inlining::call> calls(2000);
    for (inlining::call& each : calls) {
        each.caller = {"example/Caller", "run", "()V", 4 + below_power_of_two(12), 0};
        each.bytecode_index = static_cast<unsigned>(random() % each.caller.bytecode_size);
        each.depth = below_power_of_two(4);
        each.callee = {"example/Callee", "get", "(I)I", 1 + below_power_of_two(12), below_power_of_two(14)};
        each.callee_nodes = below_power_of_two(10);
        each.recursion = below_power_of_two(2);
        each.frequency = below_power_of_two(24) / 4096.0;
        each.graph_nodes = below_power_of_two(13);
    }
    return calls;
}

/// Trees of several sizes, of the calls that `decide` accepts.
template <class Inlining>
void check_choices(report& laws, std::span<const inlining::call> calls) {
    std::minstd_rand random;
    for (const std::size_t size : {0, 1, 2, 10, 100, 500}) {
        std::vector<inlining::trial_call> trial;
        for (const inlining::call& site : calls) {
            if (trial.size() == size || !Inlining::decide(site).inlines) continue;
            inlining::trial_call added{site};
            if (!trial.empty() && random() % 3 != 0) added.parent = random() % trial.size();
            trial.push_back(added);
        }
        const std::vector<bool> is_chosen = Inlining::choose(trial);
        if (!laws.expect(is_chosen.size() == trial.size(), "`choose` has one answer for each call")) return;
        for (std::size_t i = 0; i < trial.size(); ++i)
            laws.expect(!is_chosen[i] || is_chosen[trial[i].parent.value_or(i)],
                        "no call is chosen without its parent");
    }
}

}  // namespace detail

/// Puts an inlining policy through the laws of `inlining::policy`.
template <inlining::policy Inlining>
report check_inlining() {
    report laws;
    laws.expect(!Inlining::name().empty(), "it has a name");
    const std::vector<inlining::call> calls = detail::varied_calls();
    try {
        std::vector<bool> was_inlined;
        for (const inlining::call& site : calls) {
            const inlining::verdict given = Inlining::decide(site);
            laws.expect(given.inlines || !given.reason.empty(), "a refusal has a reason");
            was_inlined.push_back(given.inlines);
        }
        for (std::size_t i = calls.size(); i-- > 0;)
            laws.expect(Inlining::decide(calls[i]).inlines == was_inlined[i], "equal calls get the same verdict");
        if constexpr (inlining::chooses_among_calls<Inlining>) detail::check_choices<Inlining>(laws, calls);
    } catch (...) {
        laws.expect(false, "it throws nothing");
    }
    return laws;
}

}  // namespace vmkit::testing
