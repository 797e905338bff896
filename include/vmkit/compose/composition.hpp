#pragma once

#include <type_traits>

#include <boost/hana/at.hpp>
#include <boost/hana/back.hpp>
#include <boost/hana/count_if.hpp>
#include <boost/hana/find_if.hpp>
#include <boost/hana/fold_left.hpp>
#include <boost/hana/if.hpp>
#include <boost/hana/optional.hpp>
#include <boost/hana/remove_if.hpp>
#include <boost/hana/transform.hpp>
#include <boost/hana/unpack.hpp>

#include <vmkit/compose/axes.hpp>
#include <vmkit/compose/bundle.hpp>
#include <vmkit/heap/header_needs.hpp>

/// From the policies that a user names to one for each axis. A wrong composition stops at one static_assert, in a
/// template whose arguments are the policies at fault. The base then stands in, so that no other error follows.
namespace vmkit::compose {

namespace hana = boost::hana;

template <class Dispatch, class Instructions, class Layout, class Gc, class Loading, class Linking, class Jit,
          class Inlining, class Tiering, class Audience>
class basic_vm;

template <class...>
constexpr bool never = false;

template <class Type>
struct not_a_policy {
    static_assert(never<Type>,
                  "vmkit: this type is not a policy: it does not meet its axis's concept, or it has no `axis` and no "
                  "event function, such as on_collection, that would make it an observer");
};

template <class Observer, class Events>
struct wrong_event_function {
    static_assert(never<Observer>,
                  "vmkit: this observer's function for these events has the wrong signature: it must "
                  "be a public `void on_EVENT(const vmkit::observe::EVENT&)`");
};

template <class Observer>
struct observer_needs_arguments {
    static_assert(never<Observer>,
                  "vmkit: the VM makes its observers, so this one needs a default constructor; it "
                  "can read the options in on_vm_start");
};

template <class Policy>
struct policy_is_no_observer {
    static_assert(never<Policy>,
                  "vmkit: only an observer hears events, so nothing would call this policy's `on_` function; move it "
                  "to a class with no `axis`, and name that too");
};

template <class Policy>
struct axis_given_twice {
    static_assert(never<Policy>, "vmkit: two policies are given for this policy's axis; use `with` to replace one");
};

template <class Policy>
struct needs_musttail {
    static_assert(never<Policy>,
                  "vmkit: this policy needs a compiler with [[clang::musttail]]; use dispatch::threaded");
};

template <class Layout, class Gc>
struct incompatible_pair {
    static_assert(never<Layout, Gc>,
                  "vmkit: this collector needs more of the object header than this layout has; compare its `needs`");
};

template <class Policy>
constexpr auto shares_axis_with = []<class Other>(hana::basic_type<Other>) {
    return hana::bool_c<std::is_same_v<typename Other::axis, typename Policy::axis>>;
};

/// Each of `base`, unless `given` has a policy for its axis.
constexpr auto overridden(auto base, auto given) {
    return hana::transform(base, [given]<class Policy>(hana::basic_type<Policy>) {
        return hana::find_if(given, shares_axis_with<Policy>).value_or(hana::type_c<Policy>);
    });
}

template <template <class> class Fault, class Culprit, class Base>
constexpr Base report(hana::optional<Culprit>, Base base) {
    static_cast<void>(sizeof(Fault<typename Culprit::type>));
    return base;
}

/// One policy for each axis.
template <class Base, class... Given>
constexpr auto checked(Base base, hana::tuple<Given...> given) {
    const auto stranger =
        hana::find_if(given, []<class T>(hana::basic_type<T>) { return hana::bool_c<!any_policy<T>>; });
    if constexpr (decltype(hana::is_just(stranger))::value) {
        return report<not_a_policy>(stranger, base);
    } else {
        const auto repeated = hana::find_if(given, []<class Policy>(hana::basic_type<Policy>) {
            return hana::bool_c<(decltype(hana::count_if(hana::tuple<Given...>{}, shares_axis_with<Policy>))::value >
                                 1)>;
        });
        const auto listening = hana::find_if(given, []<class Policy>(hana::basic_type<Policy>) {
            return hana::bool_c<observe::has_event_function<Policy>>;
        });
        const auto chosen = overridden(base, given);
        using layout_type = typename std::decay_t<decltype(hana::at_c<2>(chosen))>::type;
        using gc_type = typename std::decay_t<decltype(hana::at_c<3>(chosen))>::type;
        constexpr bool asks_for_tail_call = (std::is_same_v<typename Given::type, dispatch::tail_call> || ...);

        if constexpr (decltype(hana::is_just(repeated))::value) {
            return report<axis_given_twice>(repeated, base);
        } else if constexpr (decltype(hana::is_just(listening))::value) {
            return report<policy_is_no_observer>(listening, base);
        } else if constexpr (asks_for_tail_call && !dispatch::tail_call::is_available) {
            return report<needs_musttail>(hana::just(hana::at_c<0>(chosen)), base);
        } else if constexpr (!heap::incompatibility<layout_type, gc_type>().empty()) {
            static_cast<void>(sizeof(incompatible_pair<layout_type, gc_type>));
            return base;
        } else {
            return chosen;
        }
    }
}

template <class Type>
constexpr bool is_for_audience = observe::meant_as_observer<Type> || std::is_same_v<Type, observe::none>;

template <class Observer>
constexpr bool is_faulty_observer = observe::meant_as_observer<Observer> && !observe::observer<Observer>;

/// Observers join those that the base has, unless `observe::none` is given.
template <class Base, class... Given>
constexpr auto with_observers(Base base, hana::tuple<Given...> given) {
    const auto faulty =
        hana::find_if(given, []<class T>(hana::basic_type<T>) { return hana::bool_c<is_faulty_observer<T>>; });
    if constexpr (decltype(hana::is_just(faulty))::value) {
        using culprit = typename std::decay_t<decltype(*faulty)>::type;
        using misheard = observe::misheard_events<culprit>;
        static_cast<void>(sizeof(std::conditional_t < misheard::size != 0, wrong_event_function<culprit, misheard>,
                                 observer_needs_arguments < culprit >>));
        return base;
    } else {
        const auto join = []<class Audience, class T>(hana::basic_type<Audience>, hana::basic_type<T>) {
            return hana::type_c<
                std::conditional_t<observe::observer<T>, typename Audience::template joined_by<T>, Audience>>;
        };
        constexpr bool starts_anew = (std::is_same_v<typename Given::type, observe::none> || ...);
        const auto kept = hana::if_(hana::bool_c<starts_anew>, hana::type_c<observe::audience<>>, hana::back(base));
        return overridden(base, hana::make_tuple(hana::fold_left(given, kept, join)));
    }
}

template <class Base, class... Given>
constexpr auto sorted(Base base, type_list<Given...>) {
    const auto given = hana::tuple_t<Given...>;
    const auto others =
        hana::remove_if(given, []<class T>(hana::basic_type<T>) { return hana::bool_c<is_for_audience<T>>; });
    return with_observers(checked(base, others), given);
}

/// The machine with the policies of `Base`, a tuple of types, less those that `Policies...` replace.
template <class Base, class... Policies>
using composed =
    typename decltype(hana::unpack(sorted(Base{}, unbundled<Policies...>{}), hana::template_<basic_vm>))::type;

template <class Axis>
constexpr auto is_on =
    []<class Policy>(hana::basic_type<Policy>) { return hana::bool_c<std::is_same_v<typename Policy::axis, Axis>>; };

/// What `vm<Policies...>` has on an axis.
template <class Axis, class... Policies>
using policy_on =
    typename std::decay_t<decltype(*hana::find_if(sorted(defaults, unbundled<Policies...>{}), is_on<Axis>))>::type;

}  // namespace vmkit::compose
