#pragma once

#include <vmkit/runtime/java_class.hpp>
#include <vmkit/runtime/thread.hpp>

namespace vmkit::jdk {

/// A new java.lang.reflect.Method or, for `<init>`, Constructor. Loads the classes that it names.
object* reflect_method(thread& self, method& reflected);
/// A new java.lang.reflect.Field. Loads the field's type.
object* reflect_field(thread& self, field& reflected);

/// What a Method or Constructor stands for. Never collects.
method& method_of_reflected(thread& self, object* executable);
/// What a Field stands for. Never collects.
field& field_of_reflected(thread& self, object* reflected);

}  // namespace vmkit::jdk
