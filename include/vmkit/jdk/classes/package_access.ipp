#pragma once

#include <vmkit/jdk/classes/security_manager.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/objects/objects.hpp>

// The security manager's say in which packages a protection domain may link to.
namespace vmkit::jdk {

namespace package_access {

inline constexpr std::string_view checker_class = "java/lang/ClassLoader";
inline constexpr std::string_view checker_name = "checkPackageAccess";

/// A security manager's own code may have to link to the very class that it is being asked about.
inline bool is_being_checked(thread& self, const java_class& type, const object* protection_domain) {
    for (stack_walk walk{self}; walk; ++walk) {
        const method& running = walk.running();
        if (running.name() != checker_name || running.holder->name() != checker_class) continue;
        const bool is_same_class = walk.argument(1).reference() == type.mirror();
        if (is_same_class && walk.argument(2).reference() == protection_domain) return true;
    }
    return false;
}

}  // namespace package_access

VMKIT_DECL object* library17::protection_domain_of(thread& self, const java_class& type) {
    return load_reference(self, type.mirror(), fields.class_protection_domain);
}

VMKIT_DECL void library17::check_package_access(thread& self, loader& initiating, const java_class& type,
                                                object* protection_domain) {
    using namespace package_access;
    if (protection_domain == nullptr || initiating.is_boot() || !has_security_manager(self)) return;
    const java_class* element = &type;
    while (element->is_array()) element = element->component;
    if (element->is_primitive() || protection_domain_of(self, *element) == protection_domain) return;
    if (is_being_checked(self, *element, protection_domain)) return;
    call_virtual(self, checker_class, checker_name, "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V",
                 {initiating.java_object(), element->mirror(), protection_domain});
}

}  // namespace vmkit::jdk
