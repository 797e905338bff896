#pragma once

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/runtime/access.hpp>
#include <vmkit/runtime/classes/class_linkage.hpp>
#include <vmkit/runtime/classes/errors.hpp>
#include <vmkit/runtime/classes/supertypes.hpp>
#include <vmkit/runtime/loader.hpp>

namespace vmkit::classes {

inline bool permits(const java_class& parent, const java_class& child) {
    const auto permitted = parent.file->permitted_subclasses();
    if (!permitted) return true;
    if (&module_of(parent) != &module_of(child)) return false;
    if (!child.is_public() && !is_same_package(parent, child)) return false;
    for (const std::uint16_t index : *permitted) {
        if (parent.file->pool.class_name(index) == child.name()) return true;
    }
    return false;
}

inline void check_supertype_access(thread& self, java_class& type, java_class& parent) {
    if (can_access(type, parent)) return;
    if (parent.is_public()) {
        fail(self, illegal_access_error, parent.is_interface() ? "superinterface" : "superclass access",
             " check failed: ", describe_module_barrier(self, type, parent));
    }
    const char* const superclass = parent.is_abstract() ? "abstract superclass " : "superclass ";
    fail(self, illegal_access_error, "class ", type.external_name(), " cannot access its ",
         parent.is_interface() ? "superinterface " : superclass, parent.external_name(), " (",
         describe_origins(type, parent), ')');
}

inline void check_superclass(thread& self, java_class& type, java_class& super) {
    const auto refuse = [&](const char* before, const char* after = "") {
        fail(self, class_change_error, "class ", type.external_name(), before, super.external_name(), after);
    };
    if (super.is_interface()) refuse(" has interface ", " as super class");
    if (super.is_final()) refuse(" cannot inherit from final class ");
    if (!permits(super, type)) refuse(" cannot inherit from sealed class ");

    // A magic accessor passes every access check, this one included, so only reflection may define one.
    const loader& defining = *type.defining_loader;
    if (is_magic_accessor(type) && !defining.is_boot() && !defining.is_reflection_loader()) {
        fail(self, illegal_access_error, "class ", type.external_name(), " loaded by ", defining.name_and_id(),
             " cannot access jdk/internal/reflect superclass ", super.external_name());
    }
    check_supertype_access(self, type, super);
}

VMKIT_DECL void check_supertypes(thread& self, java_class& type) {
    if (type.super != nullptr) check_superclass(self, type, *type.super);
    for (java_class* each : type.interfaces) {
        if (!each->is_interface()) {
            fail(self, class_change_error, "class ", type.external_name(), " can not implement ", each->external_name(),
                 ", because it is not an interface (", describe_origin(*each), ')');
        }
        if (!permits(*each, type)) {
            fail(self, class_change_error, "class ", type.external_name(), " cannot ",
                 type.is_interface() ? "extend" : "implement", " sealed interface ", each->external_name());
        }
        check_supertype_access(self, type, *each);
    }
}

VMKIT_DECL void check_final_overrides(thread& self, const java_class& type) {
    for (const java_class* above = type.super; above != nullptr; above = above->super) {
        if (!above->linkage->declares_final_methods) continue;
        for (const method& own : type.methods) {
            if (!is_overridable_kind(own)) continue;
            const method* const inherited = method_key::of(own).declared_in(*above);
            if (inherited == nullptr || !inherited->is_final() || !is_overridable_kind(*inherited)) continue;
            if (!is_overridable_from(*inherited, type.home_package)) continue;
            fail(self, class_change_error, "class ", type.external_name(), " overrides final method ",
                 above->external_name(), '.', own.name(), own.descriptor());
        }
    }
}

}  // namespace vmkit::classes
