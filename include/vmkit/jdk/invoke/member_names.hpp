#pragma once

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::jdk {

/// Makes a java.lang.invoke.MemberName stand for exactly `described`. Java asks for its name and type when it needs
/// them. Never collects.
void describe_method(thread& self, object* member_name, method& described);

/// The method of a resolved MemberName that stands for one. Never collects.
method& method_of_member_name(const thread& self, const object* member_name);

}  // namespace vmkit::jdk
