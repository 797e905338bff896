#pragma once

#include <memory>
#include <vector>

#include <vmkit/embed/binding/bound_function.hpp>

namespace vmkit::embed {

/// The abstract method of a functional interface (JLS 9.8): several if it has more than one erasure. Empty for any
/// other class.
std::vector<method*> functional_methods(java_class& type);

/// A new instance of a functional interface, whose abstract method is `function`. Throws lookup_error.
/// The thread is running.
object* implement_interface(thread& self, java_class& type, std::unique_ptr<bound_function> function);

/// The function of an instance that `implement_interface` made. Null for any other object, and for null.
bound_function* function_behind(const object* instance);

}  // namespace vmkit::embed
