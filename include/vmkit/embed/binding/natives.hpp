#pragma once

#include <memory>
#include <string_view>

#include <vmkit/embed/binding/bound_function.hpp>

namespace vmkit::embed {

/// Makes `function` the body of the native method of that name which it fits. Calls in progress finish in the body
/// that they began in. Throws lookup_error. The thread is running.
void bind_native(thread& self, java_class& type, std::string_view name, std::unique_ptr<bound_function> function);

}  // namespace vmkit::embed
