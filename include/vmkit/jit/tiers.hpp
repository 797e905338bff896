#pragma once

#include <vmkit/jit/concept.hpp>

namespace vmkit::jit {

/// Compilers in turn, from the quickest to the best. A method moves up as it gets hotter, provided that its code counts
/// (`backend_traits::can_count`), and passes over a tier that declines it.
template <backend_policy First, backend_policy... Higher>
    requires(sizeof...(Higher) < compiler::compile_rules::most_tiers)
struct tiers {
    using axis = jit::axis;
    static std::string name() { return (("jit::tiers<" + First::name()) + ... + (", " + Higher::name())) + ">"; }
    static constexpr bool compiles = true;
    static std::vector<compiler::tier> backends() { return {tier_of<First>(), tier_of<Higher>()...}; }
};

}  // namespace vmkit::jit
