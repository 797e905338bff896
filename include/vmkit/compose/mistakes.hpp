#pragma once

#include <concepts>
#include <type_traits>

#include <vmkit/compose/axes.hpp>
#include <vmkit/heap/header_needs.hpp>
#include <vmkit/heap/load_barriers.hpp>
#include <vmkit/support/mistakes.hpp>

/// What can be wrong with the policies that a user names. Each mistake is a template whose arguments are the policies
/// at fault, and whose static_assert names the cure.
namespace vmkit::compose {

template <class Type>
struct not_a_policy {
    static_assert(
        always_false<Type>,
        "vmkit: this type is not a policy: give it an axis, as in `using axis = vmkit::gc::axis`. If it is an "
        "observer, it has no event function: name one `on_` and the exact name of an event in "
        "<vmkit/runtime/events.hpp>, as in `on_collection`");
};

/// The assertion is the concept itself, so that the compiler goes on to say which requirement fails.
template <class Policy>
struct unfinished_policy {
    static_assert(meets_its_concept<Policy>,
                  "vmkit: this policy does not meet its axis's concept; the notes below name the member to add");
};

template <class Barrier>
struct barrier_is_no_collector {
    static_assert(always_false<Barrier>,
                  "vmkit: a write barrier is a part of a collector; write gc::generational<gc::mark_compact, BARRIER>");
};

template <class Observer, class Events>
struct wrong_event_function {
    static_assert(always_false<Observer>,
                  "vmkit: this observer's function for these events has the wrong signature: it must "
                  "be a public `void on_EVENT(const vmkit::observe::EVENT&)`");
};

template <class Observer>
struct observer_needs_arguments {
    static_assert(always_false<Observer>,
                  "vmkit: the VM makes its observers, so this one needs a default constructor; it "
                  "can read the options in on_vm_start");
};

template <class Policy>
struct policy_is_no_observer {
    static_assert(always_false<Policy>,
                  "vmkit: only an observer hears events, so nothing would call this policy's `on_` function; move it "
                  "to a class with no `axis`, and name that too");
};

template <class Policy>
struct axis_given_twice {
    static_assert(always_false<Policy>,
                  "vmkit: two policies are given for this policy's axis; use `with` to replace one");
};

template <class Jit>
struct compilers_without_tiers {
    static_assert(always_false<Jit>,
                  "vmkit: two policies are given for the jit axis; to have both compilers, name them as one policy, "
                  "the quicker first: jit::tiers<jit::baseline, jit::optimizing<>>");
};

template <class Policy>
struct needs_musttail {
    static_assert(always_false<Policy>,
                  "vmkit: this policy needs a compiler with [[clang::musttail]]; use dispatch::threaded");
};

template <class Layout, class Gc>
struct incompatible_pair {
    static_assert(always_false<Layout, Gc>,
                  "vmkit: this collector needs more of the object header than this layout has; compare its `needs`");
};

template <class Layout, class Gc, class Locking>
struct no_word_for_locks {
    static_assert(always_false<Locking>,
                  "vmkit: this locking policy needs the header's spare word, and the layout has none or the collector "
                  "uses it; `layout::with_word<Base>` adds one");
};

template <class Layout, class Gc>
struct hashes_would_be_lost {
    static_assert(
        always_false<Layout, Gc>,
        "vmkit: this layout keeps identity hashes by address, and a collector with a load barrier may move an "
        "object between collections; use a layout whose header holds the hash");
};

template <class Gc>
struct policy_without_collector {
    static_assert(always_false<Gc>,
                  "vmkit: a gc policy needs a public member `template <class Layout> class collector`");
};

template <class Collector>
struct unfinished_collector {
    static_assert(gc::collector<Collector>,
                  "vmkit: this collector does not meet the concept gc::collector; derive it from "
                  "heap::basic_collector, and add the member that the notes below name");
};

template <class... Mistakes>
constexpr std::type_identity<first_mistake<Mistakes...>> first_of{};

/// The most telling thing that is wrong with one of the policies `Given`.
template <class Policy, class... Given>
constexpr auto mistake_of() {
    if constexpr (observe::meant_as_observer<Policy>) {
        using misheard = observe::misheard_events<Policy>;
        return first_of<mistake_if<misheard::size != 0, wrong_event_function<Policy, misheard>>,
                        mistake_if<!observe::observer<Policy>, observer_needs_arguments<Policy>>>;
    } else if constexpr (std::same_as<Policy, observe::none> || !std::is_void_v<mistake_named_by<Policy>>) {
        return first_of<mistake_named_by<Policy>>;
    } else if constexpr (!has_replaceable_axis<Policy>) {
        return first_of<mistake_if<gc::write_barrier<Policy>, barrier_is_no_collector<Policy>>, not_a_policy<Policy>>;
    } else {
        constexpr int rivals = (0 + ... + int{on_axis<Given, typename Policy::axis>});
        constexpr int compilers = (0 + ... + int{jit::backend_policy<Given>});
        constexpr bool lacks_musttail = std::same_as<Policy, dispatch::tail_call> && !dispatch::tail_call::is_available;
        return first_of<mistake_if<!meets_its_concept<Policy>, unfinished_policy<Policy>>,
                        mistake_if<(jit::backend_policy<Policy> && compilers > 1), compilers_without_tiers<Policy>>,
                        mistake_if<(rivals > 1), axis_given_twice<Policy>>,
                        mistake_if<observe::has_event_function<Policy>, policy_is_no_observer<Policy>>,
                        mistake_if<lacks_musttail, needs_musttail<Policy>>>;
    }
}

/// The same for the policies that share an object's header, which are each right by themselves.
template <class Layout, class Gc, class Locking>
constexpr auto mistake_of_header() {
    if constexpr (!heap::incompatibility<Layout, Gc>().empty()) {
        return first_of<incompatible_pair<Layout, Gc>>;
    } else if constexpr (Locking::needs_spare_word && (Layout::spare_word_offset == 0 || Gc::needs.spare_word)) {
        return first_of<no_word_for_locks<Layout, Gc, Locking>>;
    } else if constexpr (!requires { typename Gc::template collector<Layout>; }) {
        return first_of<policy_without_collector<Gc>>;
    } else {
        using collector = typename Gc::template collector<Layout>;
        constexpr bool loses_hashes = Layout::format.hashes_by_address() && heap::has_after_load<collector>;
        return first_of<mistake_if<!gc::collector<collector>, unfinished_collector<collector>>,
                        mistake_if<loses_hashes, hashes_would_be_lost<Layout, Gc>>>;
    }
}

}  // namespace vmkit::compose
