#pragma once

#include <vmkit/support/type_list.hpp>

namespace vmkit {

/// Several policies under one name, for an idea that spans axes. It stands wherever they would, and may hold bundles.
template <class... Policies>
struct bundle {};

/// Replaces no policy. In a sweep, it names the cell to compare the others with.
using default_policies = bundle<>;

namespace compose {

template <class Policy>
constexpr type_list<Policy> members_of{};

template <class... Policies>
constexpr auto members_of<bundle<Policies...>> = (type_list<>{} + ... + members_of<Policies>);

/// A `type_list` of the policies, with each bundle replaced by its members.
template <class... Policies>
using unbundled = decltype(type_list<>{} + members_of<bundle<Policies...>>);

}  // namespace compose

}  // namespace vmkit
