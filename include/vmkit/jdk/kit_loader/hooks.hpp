#pragma once

#include <string_view>

#include <vmkit/jdk/intrinsics/bodies/substitutes.hpp>

/// What the rest of jdk/ calls.
namespace vmkit::jdk::kit_loader {

/// The kit's Java classes are in this package of java.base, so that they can extend what it does not export.
constexpr std::string_view class_prefix = "jdk/internal/loader/Vmkit";
constexpr std::string_view system_loader_class = "jdk/internal/loader/VmkitSystemLoader";

/// Writes one of those classes. Returns false for any other name.
bool generate_class(std::string_view name, boot_class_bytes& found);
/// The C++ behind a method of theirs, or null.
const substitution* find_substitution(const runtime& vm, const method& target);

/// If a system loader is planned, makes it, and has the JDK's application loader leave the class path to it.
/// Runs when the modules are up, and before any application class is loaded.
void prepare_system_loader(thread& self);
/// Makes that the system class loader, unless `java.system.class.loader` has named another.
void appoint_system_loader(thread& self);

}  // namespace vmkit::jdk::kit_loader
