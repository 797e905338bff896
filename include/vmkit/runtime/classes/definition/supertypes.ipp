#pragma once

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/runtime/classes/definition/class_builder.hpp>
#include <vmkit/runtime/classes/definition/supertypes.hpp>
#include <vmkit/runtime/classes/linking/access.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>
#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/classes/loader.hpp>

namespace vmkit::classes {

inline bool permits(const java_class& parent, const candidate& child) {
    const auto permitted = parent.file->permitted_subclasses();
    if (!permitted) return true;
    if (child.is_hidden || child.home.in_module != &module_of(parent)) return false;
    if (!child.file.is(classfile::acc_public) && parent.home_package != &child.home) return false;
    for (const std::uint16_t index : *permitted) {
        if (parent.file->pool.class_name(index) == child.name) return true;
    }
    return false;
}

template <class... Parts>
[[noreturn]] void refuse_class(thread& self, std::string_view error_class, candidate& child,
                               fmt::format_string<const Parts&...> reason, const Parts&... parts) {
    fail(self, error_class, "class {}{}", child.stand_in().external_name(), formatted(reason, parts...));
}

inline void check_supertype_access(thread& self, candidate& child, java_class& parent) {
    if (is_magic_accessor(*child.parents.super) || can_access(child.home, parent)) return;
    java_class& type = child.stand_in();
    if (parent.is_public()) {
        fail(self, illegal_access_error, "{} check failed: {}",
             parent.is_interface() ? "superinterface" : "superclass access",
             describe_module_barrier(self, type, parent));
    }
    const char* const superclass = parent.is_abstract() ? "abstract superclass " : "superclass ";
    fail(self, illegal_access_error, "class {} cannot access its {}{} ({})", type.external_name(),
         parent.is_interface() ? "superinterface " : superclass, parent.external_name(),
         describe_origins(type, parent));
}

inline void check_superclass(thread& self, candidate& child, java_class& super) {
    const auto refuse = [&](const char* before, const char* after = "") {
        refuse_class(self, class_change_error, child, "{}{}{}", before, super.external_name(), after);
    };
    if (super.is_interface()) refuse(" has interface ", " as super class");
    if (super.is_final()) refuse(" cannot inherit from final class ");
    if (!permits(super, child)) refuse(" cannot inherit from sealed class ");

    // A magic accessor passes every access check, this one included, so only reflection may define one.
    const loader& defining = *child.home.in_module->defining_loader;
    if (is_magic_accessor(super) && !defining.is_boot() && !defining.is_reflection_loader()) {
        refuse_class(self, illegal_access_error, child,
                     " loaded by {} cannot access jdk/internal/reflect superclass {}", defining.name_and_id(),
                     super.external_name());
    }
    check_supertype_access(self, child, super);
}

/// Each class has a table as long as those above it, so a hierarchy's memory grows with the square of its depth.
inline void check_hierarchy_size(thread& self, candidate& child) {
    constexpr std::size_t limit = 2048;
    const class_linkage& above = *child.parents.super->linkage;
    if (above.depth >= limit) {
        refuse_class(self, linkage_error, child, " has more than {} superclasses, which is vmkit's limit", limit);
    }
    std::size_t with_repeats = above.all_interfaces.size();
    for (const java_class* each : child.parents.interfaces) with_repeats += 1 + each->linkage->all_interfaces.size();
    if (with_repeats > limit && list_interfaces(child.parents).size() > limit) {
        refuse_class(self, linkage_error, child, " has more than {} superinterfaces, which is vmkit's limit", limit);
    }
}

VMKIT_DECL void check_supertypes(thread& self, candidate& child) {
    if (child.parents.super == nullptr) return;
    check_hierarchy_size(self, child);
    check_superclass(self, child, *child.parents.super);
    for (java_class* each : child.parents.interfaces) {
        if (!each->is_interface()) {
            refuse_class(self, class_change_error, child, " can not implement {}, because it is not an interface ({})",
                         each->external_name(), describe_origin(*each));
        }
        if (!permits(*each, child)) {
            refuse_class(self, class_change_error, child, " cannot {} sealed interface {}",
                         child.file.is(classfile::acc_interface) ? "extend" : "implement", each->external_name());
        }
        check_supertype_access(self, child, *each);
    }
}

VMKIT_DECL void check_final_overrides(thread& self, candidate& child) {
    for (const classfile::member& own : child.file.methods) {
        if ((own.flags & (classfile::acc_static | classfile::acc_private)) != 0) continue;
        const method_key key{child.file.name(own), child.file.descriptor(own)};
        for (const java_class* above = child.parents.super; above != nullptr; above = above->super) {
            if (!above->linkage->declares_final_methods) continue;
            const method* const inherited = key.declared_in(*above);
            if (inherited == nullptr || !inherited->is_final() || !is_overridable_kind(*inherited)) continue;
            if (!is_overridable_from(*inherited, &child.home)) continue;
            refuse_class(self, class_change_error, child, " overrides final method {}.{}{}", above->external_name(),
                         key.name, key.descriptor);
        }
    }
}

}  // namespace vmkit::classes
