#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/embed/calls/callee.hpp>

// Methods and fields by name, and what to say when there is none. Names and texts are UTF-8. The thread is running.
namespace vmkit::embed {

member_kind kind_of(const method& declared);

/// "java.lang.Math.max".
std::string full_name_of(const member& declared);
/// "int max(int, int)".
std::string signature_of(std::string_view name, std::string_view descriptor);
/// "static int max(int, int)".
std::string declaration_of(const method& declared);

/// The class itself, its superclasses, and then all their interfaces, each once.
std::vector<java_class*> supertypes_of(java_class& type);
/// Its constructors, and the methods that it declares or inherits, without those that others override or bridge to.
/// With a name, in modified UTF-8, only those of that name.
std::vector<method*> methods_of(java_class& type, std::optional<std::string_view> name = {});
/// Without a receiver's.
std::vector<java_class*> parameter_classes(thread& self, const method& declared);

// These throw lookup_error.

void require_instantiable(thread& self, const java_class& type);
/// Such a method takes its descriptor from a call site in a class file.
void refuse_if_polymorphic(const method& declared);
method& look_up_method(thread& self, java_class& type, member_kind kind, std::string_view name,
                       std::string_view descriptor);
field& look_up_field(java_class& type, member_kind kind, std::string_view name, std::string_view descriptor);
/// Says that `type` has no method such as `wanted`, and lists those whose names are near `name`.
[[noreturn]] void refuse_method(java_class& type, member_kind kind, std::string_view name, std::string_view wanted);

}  // namespace vmkit::embed
