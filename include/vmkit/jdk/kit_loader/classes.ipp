#pragma once

#include <vmkit/classfile/builder.hpp>
#include <vmkit/jdk/kit_loader/parts.hpp>
#include <vmkit/runtime/classes/loader.hpp>

// The kit's Java classes are written when the boot loader is first asked for them.
namespace vmkit::jdk::kit_loader {

inline const generated_class* find_generated_class(std::string_view name) {
    if (!name.starts_with(class_prefix)) return nullptr;
    for (const auto group : {loader_classes(), place_classes(), url_classes(), jar_classes()}) {
        for (const generated_class& each : group) {
            if (each.name == name) return &each;
        }
    }
    return nullptr;
}

VMKIT_DECL bool generate_class(std::string_view name, boot_class_bytes& found) {
    using namespace classfile;
    const generated_class* const wanted = find_generated_class(name);
    if (wanted == nullptr) return false;

    class_builder written{wanted->name, wanted->super_name};
    if (!wanted->interface_name.empty()) written.implement(wanted->interface_name);
    for (const injected_field& each : wanted->fields) written.field(acc_private, each.name, each.descriptor);
    for (const substitution& each : wanted->methods) {
        written.method(acc_public | acc_native, each.name, each.descriptor);
    }
    found = {written.build(), "vmkit"};
    return true;
}

VMKIT_DECL const substitution* find_substitution(const runtime& vm, const method& target) {
    const auto matches = [&](const substitution& row) {
        return row.name == target.name() && row.descriptor == target.descriptor();
    };
    if (const generated_class* const holder = find_generated_class(target.holder->name())) {
        for (const substitution& row : holder->methods) {
            if (matches(row)) return &row;
        }
    }
    if (!registry_of(vm).has_system_loader) return nullptr;
    const substitution& forwarder = class_path_forwarder();
    return forwarder.class_name == target.holder->name() && matches(forwarder) ? &forwarder : nullptr;
}

}  // namespace vmkit::jdk::kit_loader
