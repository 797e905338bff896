#pragma once

#include <optional>

#include <vmkit/runtime/field.hpp>
#include <vmkit/runtime/thread.hpp>

namespace vmkit::jdk {

/// A new wrapper for a primitive; a reference is returned as it is, and void gives null.
object* box(thread& self, basic_type type, value primitive);

/// The primitive in a wrapper, widened to `wanted` (JLS 5.1.2). Empty for null, for other objects, and where there is
/// no such conversion. Never collects.
std::optional<value> unbox(thread& self, const object* wrapper, basic_type wanted);

}  // namespace vmkit::jdk
