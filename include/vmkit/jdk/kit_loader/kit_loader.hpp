#pragma once

#include <optional>
#include <string>
#include <vector>

#include <vmkit/loading/plan.hpp>
#include <vmkit/runtime/fwd.hpp>

/// The kit's class loader: a java.net.URLClassLoader that follows a `loading::loader_plan`.
namespace vmkit::jdk {

/// Where a new loader stands among the others.
struct loader_setting {
    /// A java.lang.ClassLoader. Null stands for the platform loader.
    object* parent = nullptr;
    /// For stack traces and messages. It may be empty.
    std::string name{};
    /// If given, these packages come from the parent alone, and its other classes and resources are hidden, those of
    /// the JDK apart. "com.example.api" is one package, and "com.example.api..." also those below it.
    std::optional<std::vector<std::string>> shared_packages{};
};

/// Returns a new java.lang.ClassLoader. The plan's functions are destroyed when it is closed or has been collected.
/// Throws loading::source_error if a place cannot be opened, and std::invalid_argument for a malformed package name.
object* make_loader(thread& self, loading::loader_plan plan, loader_setting setting);

/// URLClassLoader.close: the loader lets go of its jars and sources, and finds nothing more in them.
void close_loader(thread& self, object* class_loader);

/// Before the boot: makes the system class loader follow `plan`.
void plan_system_loader(runtime& vm, loading::loader_plan plan);

}  // namespace vmkit::jdk
