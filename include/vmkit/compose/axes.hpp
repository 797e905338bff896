#pragma once

#include <concepts>
#include <type_traits>

#include <boost/hana/find_if.hpp>
#include <boost/hana/optional.hpp>
#include <boost/hana/tuple.hpp>
#include <boost/hana/type.hpp>

#include <vmkit/dispatch/switch_loop.hpp>
#include <vmkit/dispatch/tail_call.hpp>
#include <vmkit/dispatch/threaded.hpp>
#include <vmkit/gc/generational.hpp>
#include <vmkit/gc/immix.hpp>
#include <vmkit/gc/mark_compact.hpp>
#include <vmkit/gc/none.hpp>
#include <vmkit/gc/remembered_set.hpp>
#include <vmkit/gc/semispace.hpp>
#include <vmkit/inlining/by_profile.hpp>
#include <vmkit/inlining/by_size.hpp>
#include <vmkit/inlining/off.hpp>
#include <vmkit/instructions/fused.hpp>
#include <vmkit/instructions/plain.hpp>
#include <vmkit/jit/baseline.hpp>
#include <vmkit/jit/none.hpp>
#include <vmkit/jit/optimizing.hpp>
#include <vmkit/jit/tiers.hpp>
#include <vmkit/layout/compact.hpp>
#include <vmkit/layout/compressed.hpp>
#include <vmkit/layout/tiny.hpp>
#include <vmkit/layout/wide.hpp>
#include <vmkit/layout/with_word.hpp>
#include <vmkit/linking/eager.hpp>
#include <vmkit/linking/lazy.hpp>
#include <vmkit/loading/child_first.hpp>
#include <vmkit/loading/parent_first.hpp>
#include <vmkit/loading/standard.hpp>
#include <vmkit/locking/table.hpp>
#include <vmkit/locking/thin.hpp>
#include <vmkit/observe/audience.hpp>
#include <vmkit/tiering/immediate.hpp>
#include <vmkit/tiering/mixed.hpp>
#include <vmkit/tiering/off.hpp>

namespace vmkit::compose {

/// What `vmkit::vm<>` is made of: one policy for each axis, in the order of `basic_vm`'s parameters.
constexpr auto defaults =
    boost::hana::tuple_t<std::conditional_t<dispatch::tail_call::is_available, dispatch::tail_call, dispatch::threaded>,
                         instructions::fused<>, layout::compact, gc::generational<>, locking::thin, loading::standard,
                         linking::lazy, jit::tiers<jit::baseline, jit::optimizing<>>, inlining::by_profile<>,
                         tiering::mixed<>, observe::audience<>>;

template <class Policy, class Axis>
concept on_axis = std::same_as<typename Policy::axis, Axis>;

template <class Policy, class... Defaults>
constexpr bool replaces_one_of(boost::hana::tuple<Defaults...>) {
    return (on_axis<Policy, typename Defaults::type::axis> || ...);
}

/// Observers have none, since a VM may have many.
template <class Policy>
concept has_replaceable_axis = replaces_one_of<Policy>(defaults) && !on_axis<Policy, observe::axis>;

template <class Axis>
constexpr auto is_on =
    []<class Policy>(boost::hana::basic_type<Policy>) { return boost::hana::bool_c<on_axis<Policy, Axis>>; };

/// What a tuple of types has on an axis.
template <class Axis, class Policies>
using found_on = typename std::decay_t<decltype(*boost::hana::find_if(Policies{}, is_on<Axis>))>::type;

template <class Policy, class Axis>
using or_default = std::conditional_t<on_axis<Policy, Axis>, Policy, found_on<Axis, decltype(defaults)>>;

/// It has no `||`, since g++ would not say which requirement fails within one.
// clang-format off
template <class Policy>
concept meets_its_concept =
    dispatch::policy<or_default<Policy, dispatch::axis>> &&
    instructions::policy<or_default<Policy, instructions::axis>> &&
    layout::policy<or_default<Policy, layout::axis>> &&
    gc::policy<or_default<Policy, gc::axis>> &&
    locking::policy<or_default<Policy, locking::axis>> &&
    loading::policy<or_default<Policy, loading::axis>> &&
    linking::policy<or_default<Policy, linking::axis>> &&
    jit::policy<or_default<Policy, jit::axis>> &&
    inlining::policy<or_default<Policy, inlining::axis>> &&
    tiering::policy<or_default<Policy, tiering::axis>>;
// clang-format on

}  // namespace vmkit::compose
