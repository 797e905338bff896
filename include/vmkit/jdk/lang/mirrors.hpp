#pragma once

#include <span>
#include <string_view>

#include <vmkit/jdk/releases/library17.hpp>

namespace vmkit::jdk {

/// The class that a java.lang.Class stands for. Never collects.
inline java_class& class_of_mirror(const thread& self, const object* mirror) {
    return *mirror->at<low_ptr<java_class>>(fields_of(self).class_record);
}

/// The record of a java.lang.ClassLoader, made on first use; the boot loader's for null. Never collects.
loader& loader_of(thread& self, object* class_loader);
/// The same, for a loader that may be new: this collects if there is no room for its record.
loader& enrol_loader(thread& self, object* class_loader);

/// The java.lang.ClassLoader that defined a class; null for the boot loader. Never collects.
object* loader_object_of(thread& self, const java_class& type);

/// A new Class[]. The caller keeps the classes alive.
object* new_class_array(thread& self, std::span<java_class* const> types);
/// A new String[].
object* new_text_array(thread& self, std::span<const std::string_view> texts);

/// A field, static or not, that a class of the library declares or inherits. Never collects.
/// Of several with that name it is the one nearest to Object, so a user's subclass cannot hide a field from the VM.
/// A missing one is fatal: this is not the JDK that the VM was written for.
const field& field_named(const java_class& type, std::string_view name);

/// An instance's field, by name. Never collects.
value get_field(thread& self, const object* holder, std::string_view name);
void set_field(thread& self, object* holder, std::string_view name, value stored);

}  // namespace vmkit::jdk
