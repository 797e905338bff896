#pragma once

#include <string_view>

#include <vmkit/runtime/classes/linking/resolution.hpp>

// The two halves of resolving a call: what the constant pool remembers, and what each instruction checks.
namespace vmkit::classes {

/// Throws IncompatibleClassChangeError if invokevirtual names an interface, or invokeinterface a class.
void check_named_kind(thread& self, const java_class& named, invoke_kind kind);

/// JVMS 5.4.3.3 and 5.4.3.4, with access checks and loader constraints.
method& resolve_method(thread& self, const accessor& asking, java_class& named, std::string_view name,
                       std::string_view descriptor);

/// The linking checks of an invoke instruction, and invokespecial's selection.
call_target link_call(thread& self, const accessor& asking, java_class& named, method& resolved, invoke_kind kind);

}  // namespace vmkit::classes
