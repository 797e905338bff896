#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

// Names have slashes, or are array descriptors.
// A class that can be unloaded stays only while its mirror, its loader, an instance or a frame of it is reachable.

/// JVMS 5.3. Throws what the loader throws, such as ClassNotFoundException.
java_class& load_class(thread& self, loader& initiating, std::string_view name);
/// As resolution loads a class: ClassNotFoundException becomes NoClassDefFoundError.
java_class& require_class(thread& self, loader& initiating, std::string_view name);
/// As `require_class`, for a name that `user` mentions: through its loader, and if a security manager permits.
java_class& require_class_for(thread& self, const java_class& user, std::string_view name);
/// Null if the boot loader has no such class.
java_class* find_boot_class(thread& self, std::string_view name);
/// Throws NoClassDefFoundError if there is none.
java_class& boot_class(thread& self, std::string_view name);
/// Null unless `initiating` is recorded as an initiating loader of the class. Never collects.
java_class* find_loaded_class(loader& initiating, std::string_view name);

/// The type that a field descriptor, or "V", names in `user`.
java_class& class_for_descriptor(thread& self, const java_class& user, std::string_view descriptor);
java_class& array_class_of(thread& self, java_class& component);

struct class_definition {
    /// Copied.
    std::span<const std::uint8_t> bytes;
    /// Empty if any name will do.
    std::string_view expected_name{};
    /// For -verbose:class.
    std::string_view source{};
    object* protection_domain = nullptr;
    object* class_data = nullptr;
    /// Of a hidden class that joins a nest.
    java_class* nest_host = nullptr;
    bool hidden = false;
    /// A hidden class that may be unloaded before its loader.
    bool weak = false;
    bool honors_vm_annotations = false;
};

/// JVMS 5.3.5. Returns the mirror, since nothing else keeps a weak class alive.
object* define_class(thread& self, loader& defining, const class_definition& definition);

/// JVMS 5.4: verifies and prepares a class and its supertypes, if that is not yet done.
void link_class(thread& self, java_class& type);

/// JVMS 5.5. Returns at once, with the class still initialising, if this thread is the one that initialises it.
void initialize_class(thread& self, java_class& type);

/// Gives a static field its ConstantValue ahead of initialisation, for those who reach it without one: JNI and Unsafe.
void prepare_constant_field(thread& self, const field& exposed);

}  // namespace vmkit
