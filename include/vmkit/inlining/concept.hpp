#pragma once

#include <concepts>
#include <span>
#include <string>
#include <vector>

#include <vmkit/compiler/inlining_rule.hpp>
#include <vmkit/support/member_name.hpp>

namespace vmkit::inlining {

struct axis {};

using call = compiler::inlining_candidate;
using verdict = compiler::inlining_verdict;
using compiler::trial_call;

VMKIT_MEMBER_NAME(choose);

template <class Inlining>
concept chooses_among_calls = has_member<Inlining, choose_name>;

/// Decides which calls the optimiser inlines. No verdict can change what a program computes.
///
/// - `decide` gives equal calls the same verdict. It may be asked about one call twice, and on several threads at once.
/// - A refusal has a reason.
/// - If it has `choose(calls)`, what `decide` accepts is only inlined on trial. `choose` then sees all those calls of
/// the
///   compilation, and says of each whether to keep it. It keeps no call without its parent.
/// - It throws nothing.
///
/// `testing::check_inlining` tests these laws.
template <class Inlining>
concept policy =
    std::default_initializable<Inlining> && std::same_as<typename Inlining::axis, axis> && requires(const call& site) {
        { Inlining::name() } -> std::same_as<std::string>;
        { Inlining::decide(site) } -> std::same_as<verdict>;
    } && (!chooses_among_calls<Inlining> || requires(std::span<const trial_call> calls) {
        { Inlining::choose(calls) } -> std::same_as<std::vector<bool>>;
        static_cast<std::vector<bool> (*)(std::span<const trial_call>)>(&Inlining::choose);
    });

}  // namespace vmkit::inlining
