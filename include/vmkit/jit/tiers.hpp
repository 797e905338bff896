#pragma once

#include <vmkit/jit/concept.hpp>
#include <vmkit/support/mistakes.hpp>

namespace vmkit::jit {

template <class Tier>
struct not_a_compiler {
    static_assert(backend_policy<Tier>,
                  "vmkit: each argument of jit::tiers is one compiler, such as jit::baseline or jit::optimizing<>; the "
                  "interpreter is always below them");
};

template <class... Tiers>
struct wrong_number_of_tiers {
    static_assert(always_false<Tiers...>,
                  "vmkit: jit::tiers takes from one to eight compilers; for none, use jit::none");
};

/// Compilers in turn, from the quickest to the best. A method moves up as it gets hotter, provided that its code counts
/// (`backend_traits::can_count`), and passes over a tier that declines it.
template <class... Tiers>
struct tiers {
    using axis = jit::axis;
    using mistake =
        first_mistake<mistake_if<sizeof...(Tiers) == 0 || (sizeof...(Tiers) > compiler::compile_rules::most_tiers),
                                 wrong_number_of_tiers<Tiers...>>,
                      mistake_if<!backend_policy<Tiers>, not_a_compiler<Tiers>>..., mistake_named_by<Tiers>...>;

    static std::string name() { return "jit::tiers<" + (std::string{} + ... + (", " + Tiers::name())).substr(2) + ">"; }
    static constexpr bool compiles = true;
    static std::vector<compiler::tier> backends() { return {tier_of<Tiers>()...}; }
};

}  // namespace vmkit::jit
