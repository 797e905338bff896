#pragma once

#include <type_traits>

#include <boost/hana/back.hpp>
#include <boost/hana/find_if.hpp>
#include <boost/hana/fold_left.hpp>
#include <boost/hana/if.hpp>
#include <boost/hana/optional.hpp>
#include <boost/hana/prepend.hpp>
#include <boost/hana/transform.hpp>
#include <boost/hana/unpack.hpp>

#include <vmkit/compose/axes.hpp>
#include <vmkit/compose/bundle.hpp>
#include <vmkit/compose/mistakes.hpp>

/// From the policies that a user names to one for each axis. A wrong composition stops at the static_assert of its
/// first mistake. The base then stands in, so that no other error follows.
namespace vmkit::compose {

namespace hana = boost::hana;

template <class Dispatch, class Instructions, class Layout, class Gc, class Locking, class Loading, class Linking,
          class Jit, class Inlining, class Tiering, class Audience>
class basic_vm;

/// Each of `base`, unless `given` has a policy for its axis.
constexpr auto overridden(auto base, auto given) {
    return hana::transform(base, [given]<class Policy>(hana::basic_type<Policy>) {
        return hana::find_if(given, is_on<typename Policy::axis>).value_or(hana::type_c<Policy>);
    });
}

/// Observers join those that the base has, unless `observe::none` is given.
template <class... Given>
constexpr auto audience_of(auto base) {
    const auto join = []<class Audience, class T>(hana::basic_type<Audience>, hana::basic_type<T>) {
        return hana::type_c<
            std::conditional_t<observe::observer<T>, typename Audience::template joined_by<T>, Audience>>;
    };
    constexpr bool starts_anew = (std::is_same_v<Given, observe::none> || ...);
    const auto kept = hana::if_(hana::bool_c<starts_anew>, hana::type_c<observe::audience<>>, hana::back(base));
    return hana::fold_left(hana::tuple_t<Given...>, kept, join);
}

/// One policy for each axis.
template <class Base, class... Given>
constexpr auto sorted(Base base, type_list<Given...>) {
    using mistake = first_mistake<typename decltype(mistake_of<Given, Given...>())::type...>;
    if constexpr (!std::is_void_v<mistake>) {
        static_cast<void>(sizeof(mistake));
        return base;
    } else {
        using chosen = decltype(overridden(base, hana::prepend(hana::tuple_t<Given...>, audience_of<Given...>(base))));
        using misfit = typename decltype(mistake_of_header<found_on<layout::axis, chosen>, found_on<gc::axis, chosen>,
                                                           found_on<locking::axis, chosen>>())::type;
        if constexpr (!std::is_void_v<misfit>) {
            static_cast<void>(sizeof(misfit));
            return base;
        } else {
            return chosen{};
        }
    }
}

/// The machine with the policies of `Base`, a tuple of types, less those that `Policies...` replace.
template <class Base, class... Policies>
using composed =
    typename decltype(hana::unpack(sorted(Base{}, unbundled<Policies...>{}), hana::template_<basic_vm>))::type;

/// What `vm<Policies...>` has on an axis.
template <class Axis, class... Policies>
using policy_on = found_on<Axis, decltype(sorted(defaults, unbundled<Policies...>{}))>;

}  // namespace vmkit::compose
