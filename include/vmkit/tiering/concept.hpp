#pragma once

#include <concepts>
#include <cstdint>
#include <string>

namespace vmkit::tiering {

struct axis {};

/// Decides when to compile.
///
/// - A method is compiled after `calls_before_compiling` interpreted calls, which is at least 1 and less than 2^26.
///   Sixteen turns of a loop count as a call.
/// - Machine code leaves out what had never run, and goes back to the interpreter if that is reached. After
///   `exits_before_recompiling(n)` such exits from a method's nth compilation, it is compiled again. The number is at
///   least 1 and never falls as n rises.
///
/// `testing::check_tiering` tests these laws.
template <class Tiering>
concept policy = std::default_initializable<Tiering> && std::same_as<typename Tiering::axis, axis> &&
                 requires(unsigned compilations) {
                     { Tiering::name() } -> std::same_as<std::string>;
                     { Tiering::calls_before_compiling } -> std::convertible_to<std::uint32_t>;
                     { Tiering::exits_before_recompiling(compilations) } -> std::same_as<std::uint32_t>;
                 };

}  // namespace vmkit::tiering
