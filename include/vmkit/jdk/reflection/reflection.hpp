#pragma once

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::jdk {

/// A new java.lang.reflect.Method or, for `<init>`, Constructor. Loads the classes that it names.
object* reflect_method(thread& self, method& reflected);
/// A new java.lang.reflect.Field. Loads the field's type.
object* reflect_field(thread& self, field& reflected);

/// What a Method or Constructor stands for. Never collects.
method& method_of_reflected(thread& self, object* executable);
/// What a Field stands for. Never collects.
field& field_of_reflected(thread& self, object* reflected);

/// A new Class[] of the parameter types in a method descriptor, as the loader of `user` finds them.
object* parameter_types_of(thread& self, const java_class& user, std::string_view descriptor);

/// Whether not even reflection may store to it: it is final, and static or of a record or hidden class.
bool is_trusted_final(const field& asked);

/// Initialises a class and allocates an instance. Throws InstantiationException if it can have none.
object* allocate_unconstructed(thread& self, java_class& type);

}  // namespace vmkit::jdk
