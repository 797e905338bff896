#pragma once

#include <string_view>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/threads/thread.hpp>

// From the names that C++ code gives to classes. The thread is running.
namespace vmkit::embed {

loader& system_loader(thread& self);

/// The loader for the names that C++ code uses in dealing with `user`: that class's own, unless it is the JDK's or
/// null.
loader& loader_for(thread& self, const java_class* user);

/// A class, array or primitive type. Throws what the loader throws.
java_class& load_type(thread& self, loader& initiating, std::string_view descriptor);
/// The same through `loader_for(user)`, but null if there is no such class.
java_class* find_type(thread& self, const java_class* user, std::string_view descriptor);

/// `name` is in UTF-8, and spelled as for `ref`. Throws lookup_error.
java_class& look_up_class(thread& self, loader& initiating, std::string_view name);

/// As `may_convert` for classes, with the types that two descriptors name in `user`. A class that cannot be found may
/// be anything.
bool may_convert(thread& self, const java_class& user, std::string_view from, std::string_view to);

}  // namespace vmkit::embed
