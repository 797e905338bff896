#pragma once

#include <string>

#include <vmkit/runtime/classes/java_class.hpp>

namespace vmkit {

// Access control (JVMS 5.4.4).

/// The same run-time package. An array class is in its element's.
inline bool is_same_package(const java_class& one, const java_class& other) {
    return one.home_package == other.home_package;
}

/// A class whose NestHost cannot be loaded, or does not list it, is its own host. Throws only VirtualMachineErrors.
java_class& nest_host_of(thread& self, java_class& type);
bool are_nestmates(thread& self, java_class& one, java_class& other);

/// A subclass of MagicAccessorImpl, which reflection generates: it is not verified and passes every access check.
bool is_magic_accessor(const java_class& type);

/// Whether `from` may name `target`, modules considered. Never collects.
bool can_access(const java_class& from, const java_class& target);
bool can_access(const package& from, const java_class& target);
/// Whether `from` may use a member that it reaches through the class `named`.
bool can_access(thread& self, java_class& from, const java_class& named, const member& target);

/// These throw IllegalAccessError.
void check_access(thread& self, java_class& from, java_class& target);
void check_access(thread& self, java_class& from, java_class& named, const field& target);
void check_access(thread& self, java_class& from, java_class& named, const method& target);

/// Why modules keep the public class `target` from `from`.
std::string describe_module_barrier(thread& self, java_class& from, java_class& target);

/// "p.C is in unnamed module of loader 'app'". Never collects.
std::string describe_origin(const java_class& type, bool with_parent_loader = false);
/// What the messages of access errors and ClassCastException end in, without the brackets. Never collects.
std::string describe_origins(const java_class& one, const java_class& other, bool with_parent_loader = false);

}  // namespace vmkit
