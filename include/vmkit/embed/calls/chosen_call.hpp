#pragma once

#include <span>
#include <utility>

#include <vmkit/embed/calls/by_name.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::embed {

using call_performer = function_ref<value(const callee&, std::span<const held_value* const>)>;

/// Chooses the overload, adapts the arguments to it, and gives both to `perform` as `invoke` takes them. Returns what
/// that returns, and the type of the method's result.
std::pair<value, basic_type> perform_chosen(thread& self, const named_call& asked, const held_value& subject,
                                            std::span<loose_argument> arguments, call_performer perform);

}  // namespace vmkit::embed
