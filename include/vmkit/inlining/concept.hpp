#pragma once

#include <concepts>
#include <string>

#include <vmkit/compiler/inlining_rule.hpp>

namespace vmkit::inlining {

struct axis {};

using call = compiler::inlining_candidate;
using verdict = compiler::inlining_verdict;

/// Decides which calls the optimiser inlines. No verdict can change what a program computes.
///
/// - `decide` gives equal calls the same verdict. It may be asked about one call twice, and on several threads at once.
/// - A refusal has a reason.
/// - It throws nothing.
///
/// `testing::check_inlining` tests these laws.
template <class Inlining>
concept policy =
    std::default_initializable<Inlining> && std::same_as<typename Inlining::axis, axis> && requires(const call& site) {
        { Inlining::name() } -> std::same_as<std::string>;
        { Inlining::decide(site) } -> std::same_as<verdict>;
    };

}  // namespace vmkit::inlining
