#pragma once

#include <algorithm>

#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/access.hpp>
#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/classes/linking/linking_state.hpp>
#include <vmkit/runtime/classes/linking/member_resolution.hpp>
#include <vmkit/runtime/classes/linking/method_search.hpp>

namespace vmkit {

namespace classes {

/// The first direct superinterface of `type` that declares or inherits the field.
inline const java_class* interface_with_field(const java_class& type, std::string_view name,
                                              std::string_view descriptor) {
    const auto declares = [&](const java_class* each) { return each->declared_field(name, descriptor) != nullptr; };
    for (const java_class* direct : type.interfaces) {
        const auto indirect = direct->linkage->all_interfaces;
        if (declares(direct) || std::any_of(indirect.begin(), indirect.end(), declares)) return direct;
    }
    return nullptr;
}

/// The class in the member's descriptor on which its loader and the asker's disagree, or nothing.
inline std::string_view constrain_loaders(thread& self, const accessor& asking, const member& used) {
    if (asking.from == nullptr || !asking.checks_loader_constraints) return {};
    return linking_of(self).constraints.impose(used.descriptor(), *asking.from->defining_loader,
                                               *used.holder->defining_loader);
}

inline void constrain_method(thread& self, const accessor& asking, const java_class& named, const method& used) {
    const std::string_view disputed = constrain_loaders(self, asking, used);
    if (disputed.empty()) return;
    const java_class& from = *asking.from;
    const java_class& holder = *used.holder;
    fail(self, linkage_error,
         "loader constraint violation: when resolving {}{} the class loader {} of the current class, {}, and the class "
         "loader {} for the method's defining class, {}, have different Class objects for the type {} used in the "
         "signature ({}; {})",
         named.is_interface() ? "interface method " : "method ", quote_method(named, used.name(), used.descriptor()),
         from.defining_loader->name_and_id(), from.name(), holder.defining_loader->name_and_id(), holder.name(),
         disputed, describe_origin(from, true), describe_origin(holder, true));
}

inline bool is_direct_superinterface(const java_class& candidate, const java_class& of) {
    return std::find(of.interfaces.begin(), of.interfaces.end(), &candidate) != of.interfaces.end();
}

/// The lowest instance method in a class or its superclasses, or else the one that it inherits from an interface.
inline method* find_instance_method(thread& self, const java_class& type, const method_key& key) {
    for (const java_class* each = &type; each != nullptr; each = each->super) {
        method* const declared = key.declared_in(*each);
        if (declared != nullptr && !declared->is_static()) return declared;
    }
    return select_among_interfaces(self, type, key);
}

/// JVMS 6.5, invokespecial.
inline method& select_special(thread& self, const accessor& asking, const java_class& named, method& resolved) {
    const java_class* const from = asking.from;
    if (resolved.is_constructor()) return resolved;
    const method_key key = method_key::of(resolved);
    const java_class* start = &named;
    if (from != nullptr && from != &named) {
        if (!named.is_interface()) {
            if (from->is_subtype_of(named)) start = from->super;
        } else if (!is_direct_superinterface(named, *from) && !is_magic_accessor(*from)) {
            fail(self, class_change_error, "Interface method reference: {}, is in an indirect superinterface of {}",
                 quote_method(resolved), from->external_name());
        }
    }

    method* selected = &resolved;
    if (start != &named) {
        selected = find_instance_method(self, *start, key);
    } else if (resolved.holder != start && resolved.holder->is_interface()) {
        selected = select_among_interfaces(self, *start, key);
    }
    if (selected == nullptr || selected->is_abstract()) {
        throw_new(self, abstract_method_error, quote_method(named, key.name, key.descriptor));
    }
    if (selected != &resolved) constrain_method(self, asking, named, *selected);
    return *selected;
}

[[noreturn]] inline void throw_no_method(thread& self, const java_class& named, const method_key& key) {
    constexpr std::string_view no_method_error = "java/lang/NoSuchMethodError";
    for (const java_class* above = named.super; above != nullptr && key.name == "<init>"; above = above->super) {
        if (key.declared_in(*above) == nullptr) continue;
        fail(self, no_method_error, "{}: method '{}' not found", named.external_name(),
             spell_method("", key.name, key.descriptor));
    }
    throw_new(self, no_method_error, quote_method(named, key.name, key.descriptor));
}

VMKIT_DECL void check_named_kind(thread& self, const java_class& named, invoke_kind kind) {
    if (kind == invoke_kind::virtual_call && named.is_interface()) {
        fail(self, class_change_error, "Found interface {}, but class was expected", named.external_name());
    }
    if (kind == invoke_kind::interface_call && !named.is_interface()) {
        fail(self, class_change_error, "Found class {}, but interface was expected", named.external_name());
    }
}

VMKIT_DECL method& resolve_method(thread& self, const accessor& asking, java_class& named, std::string_view name,
                                  std::string_view descriptor) {
    method* const found = find_method(named, name, descriptor);
    if (found == nullptr) throw_no_method(self, named, {name, descriptor});
    if (asking.from != nullptr && asking.checks_access) check_access(self, *asking.from, named, *found);
    if (is_signature_polymorphic(*found)) {
        const bool is_linker = name == "invokeBasic" || name.starts_with("linkTo");
        return is_linker ? linker_method(self, name, descriptor) : *found;
    }
    constrain_method(self, asking, named, *found);
    return *found;
}

VMKIT_DECL call_target link_call(thread& self, const accessor& asking, java_class& named, method& resolved,
                                 invoke_kind kind) {
    if (kind == invoke_kind::static_call && !resolved.is_static()) {
        fail(self, class_change_error, "Expected static method {}", quote_method(resolved));
    }
    if (kind != invoke_kind::static_call && resolved.is_static()) {
        fail(self, class_change_error, "{}{}",
             named.is_interface() ? "Expected instance not static method " : "Expecting non-static method ",
             quote_method(resolved));
    }
    if (kind == invoke_kind::static_call || resolved.is_linker) return {call_target::dispatch::direct, &resolved};
    if (kind != invoke_kind::special_call) return virtual_target(self, named, resolved);
    return {call_target::dispatch::direct, &select_special(self, asking, named, resolved)};
}

}  // namespace classes

VMKIT_DECL field* find_field(const java_class& named, std::string_view name, std::string_view descriptor) {
    field* const declared = named.declared_field(name, descriptor);
    return declared != nullptr ? declared : find_inherited_field(named, name, descriptor);
}

VMKIT_DECL field* find_inherited_field(const java_class& named, std::string_view name, std::string_view descriptor) {
    for (const java_class* type = &named;;) {
        const java_class* const inherited_from = classes::interface_with_field(*type, name, descriptor);
        type = inherited_from != nullptr ? inherited_from : type->super.get();
        if (type == nullptr) return nullptr;
        if (field* const declared = type->declared_field(name, descriptor)) return declared;
    }
}

VMKIT_DECL method* find_method(const java_class& named, std::string_view name, std::string_view descriptor) {
    const classes::method_key key{name, descriptor};
    if (name.starts_with('<')) return key.declared_in(named);
    for (const java_class* type = &named; type != nullptr; type = type->super) {
        method* declared = key.declared_in(*type);
        if (declared == nullptr) declared = classes::find_polymorphic_method(*type, key);
        if (declared == nullptr) continue;
        // An interface has only Object's public instance methods.
        if (type == &named || !named.is_interface() || (declared->is_public() && !declared->is_static()))
            return declared;
    }
    return classes::choose_among_interfaces(named, key).chosen;
}

VMKIT_DECL call_target resolve_call(thread& self, const accessor& asking, java_class& named, std::string_view name,
                                    std::string_view descriptor, invoke_kind kind) {
    link_class(self, named);
    classes::check_named_kind(self, named, kind);
    method& resolved = classes::resolve_method(self, asking, named, name, descriptor);
    return classes::link_call(self, asking, named, resolved, kind);
}

VMKIT_DECL field& resolve_field(thread& self, const accessor& asking, java_class& named, std::string_view name,
                                std::string_view descriptor) {
    field* const found = find_field(named, name, descriptor);
    if (found == nullptr) throw_new(self, "java/lang/NoSuchFieldError", name);
    if (asking.from != nullptr && asking.checks_access) check_access(self, *asking.from, named, *found);
    if (const std::string_view disputed = classes::constrain_loaders(self, asking, *found); !disputed.empty()) {
        const java_class& from = *asking.from;
        const java_class& holder = *found->holder;
        const std::string type = classfile::external_class_name(disputed);
        classes::fail(self, classes::linkage_error,
                      "loader constraint violation: when resolving field \"{}\" of type {}, the class loader {} of the "
                      "current class, {}, and the class loader {} for the field's defining {}, {}, have different "
                      "Class objects for type {} ({}; {})",
                      name, type, from.defining_loader->name_and_id(), from.external_name(),
                      holder.defining_loader->name_and_id(), classes::kind_of(holder), holder.external_name(), type,
                      describe_origin(from, true), describe_origin(holder, true));
    }
    return *found;
}

}  // namespace vmkit
