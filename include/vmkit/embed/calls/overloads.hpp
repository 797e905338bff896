#pragma once

#include <span>

#include <vmkit/embed/calls/by_name.hpp>
#include <vmkit/embed/calls/callee.hpp>

namespace vmkit::embed {

struct overload {
    callee called;
    /// Whether the last parameter is an array of the remaining arguments.
    bool gathers_rest = false;
};

/// Chooses as the Java compiler does (JLS 15.12.2), among the public methods first. The type of a `ref<"X">` is X, and
/// that of a `ref<>` is its object's class. Throws lookup_error, also if the result can never be what the call wants.
overload choose_overload(thread& self, const named_call& asked, std::span<const loose_argument> arguments);

}  // namespace vmkit::embed
