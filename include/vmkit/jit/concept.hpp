#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <vector>

#include <vmkit/compiler/compile_rules.hpp>
#include <vmkit/support/member_name.hpp>

namespace vmkit::jit {

struct axis {};

template <class Jit>
concept names_its_axis = std::default_initializable<Jit> && std::same_as<typename Jit::axis, axis> && requires {
    { Jit::name() } -> std::same_as<std::string>;
    { Jit::compiles } -> std::convertible_to<bool>;
};

/// One compiler. `make_backend` gives a `compiler::backend`, whose laws stand with it. Unless the default
/// `compiler::backend_traits` suit it, it has its own as a constant `traits`.
template <class Jit>
concept backend_policy = names_its_axis<Jit> && Jit::compiles && requires(const compiler::environment& around) {
    { Jit::make_backend(around) } -> std::same_as<std::unique_ptr<compiler::backend>>;
};

/// Several compilers, from the lowest tier.
template <class Jit>
concept tiered_policy = names_its_axis<Jit> && Jit::compiles && requires {
    { Jit::backends() } -> std::same_as<std::vector<compiler::tier>>;
};

/// Decides which compilers there are. Unless it `compiles`, the interpreter neither counts nor fills inline caches, and
/// no machine code is made.
///
/// `testing::check_jit` tests these laws.
template <class Jit>
concept policy = names_its_axis<Jit> && (!Jit::compiles || backend_policy<Jit> || tiered_policy<Jit>);

VMKIT_MEMBER_NAME(traits);
VMKIT_MEMBER_NAME(make_backend);
VMKIT_MEMBER_NAME(backends);

template <backend_policy Backend>
compiler::tier tier_of() {
    compiler::tier described{Backend::name(), &Backend::make_backend, {}};
    if constexpr (has_member<Backend, traits_name>) described.traits = Backend::traits;
    return described;
}

template <policy Jit>
std::vector<compiler::tier> tiers_of() {
    static_assert(!has_member<Jit, backends_name> ||
                      (tiered_policy<Jit> && !has_member<Jit, make_backend_name> && !has_member<Jit, traits_name>),
                  "vmkit: a jit policy has either `static std::vector<compiler::tier> backends()`, or `make_backend` "
                  "and `traits`; put one compiler among others with `jit::tiers`");
    if constexpr (tiered_policy<Jit>) return Jit::backends();
    if constexpr (backend_policy<Jit>) return {tier_of<Jit>()};
    return {};
}

}  // namespace vmkit::jit
