#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

/// Calls from C++ to Java. Arguments start with the receiver, and are rooted before anything can collect. What Java
/// throws arrives as a java_exception.

/// Runs exactly `target`, whose class the caller has initialised.
value call(thread& self, method& target, std::span<const value> arguments);

inline value call(thread& self, method& target, std::initializer_list<value> arguments) {
    return call(self, target, std::span{arguments.begin(), arguments.size()});
}

/// Initialises the boot class `class_name` and runs one of its static methods.
value call_static(thread& self, std::string_view class_name, std::string_view name, std::string_view descriptor,
                  std::initializer_list<value> arguments = {});

/// Runs what the receiver selects for a method that the boot class `class_name` has. Throws on a null receiver.
value call_virtual(thread& self, std::string_view class_name, std::string_view name, std::string_view descriptor,
                   std::initializer_list<value> arguments);

/// Initialises a class, allocates an instance and runs a constructor; `arguments` leaves the receiver out.
object* construct(thread& self, java_class& type, std::string_view descriptor,
                  std::initializer_list<value> arguments = {});
object* construct(thread& self, std::string_view class_name, std::string_view descriptor,
                  std::initializer_list<value> arguments = {});

}  // namespace vmkit
