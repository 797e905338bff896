#pragma once

#include <concepts>
#include <memory>
#include <string>

#include <vmkit/compiler/backend.hpp>

namespace vmkit::jit {

struct axis {};

/// Decides which compiler there is.
///
/// If `compiles`, then `make_backend` gives a `compiler::backend`, whose laws stand with it. Otherwise the interpreter
/// neither counts nor fills inline caches, and no machine code is made.
///
/// `testing::check_jit` tests these laws.
template <class Jit>
concept policy = std::default_initializable<Jit> && std::same_as<typename Jit::axis, axis> && requires {
    { Jit::name() } -> std::same_as<std::string>;
    { Jit::compiles } -> std::convertible_to<bool>;
} && (!Jit::compiles || requires(const compiler::environment& around) {
                     { Jit::make_backend(around) } -> std::same_as<std::unique_ptr<compiler::backend>>;
                 });

}  // namespace vmkit::jit
