#pragma once

#include <concepts>
#include <cstdint>
#include <string>

#include <vmkit/compiler/compile_rules.hpp>
#include <vmkit/support/member_name.hpp>

namespace vmkit::tiering {

struct axis {};

using compiler::hot_method;
using compiler::never_hot;

VMKIT_MEMBER_NAME(promotes);

template <class Tiering>
concept decides_by_method = has_member<Tiering, promotes_name>;

/// Decides when to compile.
///
/// - A method moves up to tier `t`, counting from 0, after `calls_before_compiling(t)` calls in the tier below or in
///   the interpreter. The number is at least 1 and less than 2^26, or else `never_hot`. Sixteen iterations of a loop
///   count as a call.
/// - If it has `promotes(method)`, that is asked first. After a refusal, it is asked again when the method has had as
///   many calls again. It runs on the thread that found the method hot, and throws nothing.
/// - If it `waits`, a thread that finds a method hot stops until the code is there, as under -Xbatch.
/// - Baseline code leaves out what had never run, and goes back to the interpreter if that is reached. After
///   `exits_before_recompiling(n)` such exits from a method's nth compilation, it is compiled again. The number is at
///   least 1, is less than 2^31, and never falls as n rises.
///
/// `testing::check_tiering` tests these laws.
template <class Tiering>
concept policy = std::default_initializable<Tiering> && std::same_as<typename Tiering::axis, axis> &&
                 requires(unsigned tier, unsigned compilations) {
                     { Tiering::name() } -> std::same_as<std::string>;
                     { Tiering::calls_before_compiling(tier) } -> std::same_as<std::uint32_t>;
                     { Tiering::waits } -> std::convertible_to<bool>;
                     { Tiering::exits_before_recompiling(compilations) } -> std::same_as<std::uint32_t>;
                 } && (!decides_by_method<Tiering> || requires(const hot_method& hot) {
                     { Tiering::promotes(hot) } -> std::same_as<bool>;
                 });

}  // namespace vmkit::tiering
