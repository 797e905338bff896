#pragma once

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/runtime/classes/linking/access.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>
#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/objects/identity_hash.hpp>

namespace vmkit {

namespace classes {

/// Why a class is not in the nest that it claims, or nothing.
inline std::string_view objection_to_member(const java_class& host, const java_class& claimant) {
    if (!is_same_package(host, claimant)) return "types are in different packages";
    if (host.file == nullptr) return "host is not an instance class";
    for (const std::uint16_t index : host.file->nest_members()) {
        if (host.file->pool.class_name(index) == claimant.name()) return {};
    }
    return "current type is not listed as a nest member";
}

struct nest_claim {
    java_class& host;
    /// Empty unless the class names a host, and has to be its own instead.
    std::string failure{};
};

inline nest_claim check_nest_claim(thread& self, java_class& type) {
    const std::uint16_t index = type.file->nest_host();
    if (index == 0) return {type};
    try {
        java_class& host = resolve_class(self, type, index);
        const std::string_view objection = objection_to_member(host, type);
        if (objection.empty()) return {host};
        return {type, formatted("Type {} (loader: {}) is not a nest member of type {} (loader: {}): {}",
                                type.external_name(), type.defining_loader->name_and_id(), host.external_name(),
                                host.defining_loader->name_and_id(), objection)};
    } catch (const java_exception&) {
        if (exception_is(self, "java/lang/VirtualMachineError")) throw;
    }
    const std::string thrown = class_of(self.exception).external_name();
    const std::string message = message_of(self, take_exception(self));
    return {type, formatted("Nest host resolution of {} with host {} failed: {}{}{}", type.external_name(),
                            type.file->pool.class_name(index), thrown, message.empty() ? "" : ": ", message)};
}

/// How an IllegalAccessError ends: where both classes come from, and why either is not in the nest that it claims.
inline std::string describe_parties(thread& self, java_class& from, const member& target) {
    const std::string origins = formatted(" ({})", describe_origins(from, *target.holder));
    std::string failures;
    for (java_class* const party : {&from, target.holder.get()}) {
        if (!target.is_private() || &nest_host_of(self, *party) != party) continue;
        const std::string failure = check_nest_claim(self, *party).failure;
        if (!failure.empty()) failures += formatted("{}{}", failures.empty() ? "" : ", ", failure);
    }
    return failures.empty() ? origins : formatted("{}, ({})", origins, failures);
}

inline std::string_view restriction_of(const member& target) {
    if (target.is_protected()) return "protected ";
    return target.is_private() ? "private " : "";
}

/// "module java.base", or "unnamed module @0x1b6d3586".
inline std::string identify_module(thread& self, const java_module& identified) {
    if (identified.is_named()) return formatted("module {}", identified.name);
    object* const java_object = identified.java_object();
    return formatted("unnamed module @0x{:08x}",
                     java_object != nullptr ? static_cast<unsigned>(identity_hash(self, java_object)) : 0);
}

/// "module m@1.0 of loader 'app'". The JDK's own modules go without their version.
inline std::string describe_home(const java_class& type, bool with_parent_loader) {
    const java_module& home = module_of(type);
    const loader& defining = *type.defining_loader;
    std::string text = home.is_named() ? formatted("module {}", home.name) : "unnamed module";
    const bool is_of_jdk = home.location.starts_with("jrt:/java.") ||
                           (defining.is_boot_or_platform() && home.location.starts_with("jrt:/jdk."));
    if (!home.version.empty() && !is_of_jdk) text += formatted("@{}", home.version);
    text += formatted(" of loader {}", defining.name_and_id());
    if (with_parent_loader && !defining.owner().is_permanent()) {
        text += formatted(", parent loader {}", defining.parent()->name_and_id());
    }
    return text;
}

}  // namespace classes

VMKIT_DECL java_class& nest_host_of(thread& self, java_class& type) {
    if (java_class* const known = type.linkage->nest_host.acquire()) return *known;
    java_class& host = classes::check_nest_claim(self, type).host;
    type.linkage->nest_host.publish(&host);
    return host;
}

VMKIT_DECL bool are_nestmates(thread& self, java_class& one, java_class& other) {
    return &one == &other || &nest_host_of(self, one) == &nest_host_of(self, other);
}

VMKIT_DECL bool is_magic_accessor(const java_class& type) { return type.linkage->is_magic_accessor; }

VMKIT_DECL bool can_access(const java_class& from, const java_class& target) {
    return is_magic_accessor(from) || can_access(*from.home_package, target);
}

VMKIT_DECL bool can_access(const package& from, const java_class& target) {
    if (target.home_package == &from) return true;
    if (!target.is_public()) return false;
    const java_module& reader = *from.in_module;
    if (&reader == &module_of(target) || classes::element_type_of(target).is_primitive()) return true;
    return reader.reads(module_of(target)) && target.home_package->is_exported_to(reader);
}

VMKIT_DECL bool can_access(thread& self, java_class& from, const java_class& named, const member& target) {
    java_class& holder = *target.holder;
    if (target.is_public() || &from == &holder || is_magic_accessor(from)) return true;
    if (target.is_private()) return are_nestmates(self, from, holder);
    if (is_same_package(from, holder)) return true;
    if (!target.is_protected() || from.is_interface() || !from.is_subtype_of(holder)) return false;
    return target.is_static() || from.is_subtype_of(named) || named.is_subtype_of(from);
}

VMKIT_DECL void check_access(thread& self, java_class& from, java_class& target) {
    if (can_access(from, target)) return;
    java_class& element = *classes::element_type_of(target).self;
    if (element.is_public())
        throw_new(self, classes::illegal_access_error, describe_module_barrier(self, from, element));
    classes::fail(self, classes::illegal_access_error, "failed to access class {} from class {} ({})",
                  element.external_name(), from.external_name(), describe_origins(element, from));
}

VMKIT_DECL void check_access(thread& self, java_class& from, java_class& named, const field& target) {
    if (can_access(self, from, named, target)) return;
    classes::fail(self, classes::illegal_access_error, "class {} tried to access {}field {}.{}{}", from.external_name(),
                  classes::restriction_of(target), target.holder->external_name(), target.name(),
                  classes::describe_parties(self, from, target));
}

VMKIT_DECL void check_access(thread& self, java_class& from, java_class& named, const method& target) {
    const bool is_array_clone = named.is_array() && target.name() == "clone";
    if (is_array_clone || can_access(self, from, named, target)) return;
    classes::fail(self, classes::illegal_access_error, "class {} tried to access {}{}method {}{}", from.external_name(),
                  target.is_abstract() ? "abstract " : "", classes::restriction_of(target),
                  classes::quote_method(target), classes::describe_parties(self, from, target));
}

VMKIT_DECL std::string describe_module_barrier(thread& self, java_class& from, java_class& target) {
    const std::string reader = classes::identify_module(self, module_of(from));
    const std::string exporter = classes::identify_module(self, module_of(target));
    const std::string start = formatted("class {} (in {}) cannot access class {} (in {}) because ",
                                        from.external_name(), reader, target.external_name(), exporter);
    if (!module_of(from).reads(module_of(target))) return formatted("{}{} does not read {}", start, reader, exporter);
    return formatted("{}{} does not export {} to {}", start, exporter,
                     classfile::external_class_name(target.home_package->name()), reader);
}

VMKIT_DECL std::string describe_origin(const java_class& type, bool with_parent_loader) {
    return formatted("{} is in {}", type.external_name(), classes::describe_home(type, with_parent_loader));
}

VMKIT_DECL std::string describe_origins(const java_class& one, const java_class& other, bool with_parent_loader) {
    if (&module_of(one) != &module_of(other)) {
        return formatted("{}; {}", describe_origin(one, with_parent_loader),
                         describe_origin(other, with_parent_loader));
    }
    return formatted("{} and {} are in {}", one.external_name(), other.external_name(),
                     classes::describe_home(one, with_parent_loader));
}

}  // namespace vmkit
