#pragma once

#include <type_traits>

/// How a policy template refuses its arguments. It names its `mistake`: a class that fails a static_assert when it is
/// instantiated, or `void`. `vmkit::vm` instantiates only the first, so the user reads one message and no other error.
namespace vmkit {

template <class...>
constexpr bool always_false = false;

template <bool IsMade, class Mistake>
using mistake_if = std::conditional_t<IsMade, Mistake, void>;

namespace detail {

template <class... Types>
struct first_not_void : std::type_identity<void> {};

template <class First, class... Others>
struct first_not_void<First, Others...>
    : std::conditional_t<std::is_void_v<First>, first_not_void<Others...>, std::type_identity<First>> {};

template <class Policy>
struct named_mistake : std::type_identity<void> {};

template <class Policy>
    requires requires { typename Policy::mistake; }
struct named_mistake<Policy> : std::type_identity<typename Policy::mistake> {};

}  // namespace detail

template <class... Mistakes>
using first_mistake = typename detail::first_not_void<Mistakes...>::type;

/// The `mistake` that a policy names, or `void`.
template <class Policy>
using mistake_named_by = typename detail::named_mistake<Policy>::type;

}  // namespace vmkit
