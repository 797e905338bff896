#pragma once

#include <vmkit/classfile/names.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/classes/definition/definition.hpp>
#include <vmkit/runtime/classes/definition/loading_turn.hpp>
#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/events/listeners.hpp>

namespace vmkit {

namespace classes {

inline java_class* load_from_boot_class_path(thread& self, std::string_view name) {
    events::announce(self.vm,
                     [&] { return events::class_request{{name}, events::name_of(self.vm.classes->boot_loader())}; });
    boot_class_bytes found;
    if (!self.vm.jdk->read_boot_class(self, name, found)) return nullptr;
    return &define_boot_class(self, {.bytes = found.bytes, .expected_name = name, .source = found.source});
}

inline java_class* load_through_java(thread& self, loader& initiating, std::string_view name) {
    const cancellation_shield shield{self};
    const class_owner::pin loader_pin{initiating.owner()};
    const loader_lock lock{self, initiating};
    loading_turn turn{self, initiating, name};
    turn.take();
    make_room_for_metadata(self, 0);
    if (java_class* const loaded_meanwhile = initiating.find_class(name)) return loaded_meanwhile;
    java_class* const answer = self.vm.jdk->load_with(self, initiating, name);
    if (answer == nullptr || answer->name() != name || answer->file == nullptr || answer->is_hidden) return nullptr;
    // If the loader has given two answers, the first one holds.
    if (java_class* const recorded = initiating.find_class(name)) return recorded;
    record_initiator(self, initiating, *answer);
    return answer;
}

/// Null if the loader has no such class, and throws nothing to say so.
inline java_class* try_to_load(thread& self, loader& initiating, std::string_view name) {
    if (name.starts_with('[')) {
        if (!classfile::is_field_descriptor(name)) return nullptr;
        const std::size_t dimensions = name.find_first_not_of('[');
        const std::string_view element = name.substr(dimensions);
        java_class* type = element.starts_with('L') ? try_to_load(self, initiating, classfile::class_name_of(element))
                                                    : &self.vm.core.primitive(classfile::basic_type_of(element));
        for (std::size_t made = 0; type != nullptr && made < dimensions; ++made) type = &array_class_of(self, *type);
        return type;
    }
    if (java_class* const loaded = initiating.find_class(name)) return loaded;
    if (initiating.is_reflection_loader()) return try_to_load(self, *initiating.parent(), name);
    if (name.empty()) return nullptr;
    check_native_stack(self);
    return initiating.is_boot() ? load_from_boot_class_path(self, name) : load_through_java(self, initiating, name);
}

}  // namespace classes

VMKIT_DECL java_class& load_class(thread& self, loader& initiating, std::string_view name) {
    if (java_class* const loaded = classes::try_to_load(self, initiating, name)) return *loaded;
    throw_new(self, "java/lang/ClassNotFoundException", name);
}

VMKIT_DECL java_class& require_class(thread& self, loader& initiating, std::string_view name) {
    object* cause = nullptr;
    try {
        if (java_class* const loaded = classes::try_to_load(self, initiating, name)) return *loaded;
    } catch (const java_exception&) {
        if (!exception_is(self, "java/lang/ClassNotFoundException")) throw;
        cause = take_exception(self);
    }
    throw_new(self, classes::no_class_error, name, cause);
}

VMKIT_DECL java_class& require_class_for(thread& self, const java_class& user, std::string_view name) {
    loader& initiating = *user.defining_loader;
    java_class& found = require_class(self, initiating, name);
    if (!initiating.is_boot()) {
        self.vm.jdk->check_package_access(self, initiating, found, self.vm.jdk->protection_domain_of(self, user));
    }
    return found;
}

VMKIT_DECL java_class* find_boot_class(thread& self, std::string_view name) {
    return classes::try_to_load(self, self.vm.classes->boot_loader(), name);
}

VMKIT_DECL java_class& boot_class(thread& self, std::string_view name) {
    return require_class(self, self.vm.classes->boot_loader(), name);
}

VMKIT_DECL java_class* find_loaded_class(loader& initiating, std::string_view name) {
    if (!name.starts_with('[')) return initiating.find_class(name);
    const std::size_t dimensions = name.find_first_not_of('[');
    if (!classfile::is_field_descriptor(name) || name[dimensions] != 'L') return nullptr;
    java_class* type = initiating.find_class(classfile::class_name_of(name.substr(dimensions)));
    for (std::size_t found = 0; type != nullptr && found < dimensions; ++found) type = type->array_class.acquire();
    return type;
}

VMKIT_DECL java_class& class_for_descriptor(thread& self, const java_class& user, std::string_view descriptor) {
    const basic_type type = classfile::basic_type_of(descriptor);
    if (type != basic_type::reference) return self.vm.core.primitive(type);
    return require_class_for(self, user, classfile::class_name_of(descriptor));
}

}  // namespace vmkit
