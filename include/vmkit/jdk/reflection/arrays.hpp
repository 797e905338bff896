#pragma once

#include <cstdint>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::jdk {

/// Array.newInstance, of one dimension.
object* new_array_of(thread& self, java_class& component, std::int32_t length);

/// Array.getLength: throws unless `candidate` is an array.
std::int32_t checked_array_length(thread& self, object* candidate);

}  // namespace vmkit::jdk
