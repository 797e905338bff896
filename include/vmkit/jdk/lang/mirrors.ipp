#pragma once

#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/support/fatal.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::jdk {

VMKIT_DECL void library17::create_mirror(thread& self, java_class& type, object* protection_domain,
                                         object* class_data) {
    const rooted kept_domain{self, protection_domain};
    const rooted kept_data{self, class_data};
    const java_class& class_class = *vm.core.class_class;
    object* const mirror = allocate_object(self, class_class, type.statics.object_size);
    mirror->at<mirror_extent>(class_class.instance_size) = type.statics;
    mirror->at<low_ptr<java_class>>(fields.class_record) = &type;

    store_reference(self, mirror, fields.class_loader, loader_object_of(self, type));
    store_reference(self, mirror, fields.class_module, module_of(type).java_object());
    store_reference(self, mirror, fields.class_protection_domain, kept_domain);
    store_reference(self, mirror, fields.class_data, kept_data);
    if (type.is_array()) store_reference(self, mirror, fields.class_component_type, type.component->mirror());
    type.mirror_cell = &type.owner->add_root(mirror);
}

VMKIT_DECL object* loader_object_of(thread&, const java_class& type) { return type.defining_loader->java_object(); }

VMKIT_DECL object* new_class_array(thread& self, std::span<java_class* const> types) {
    const java_class& array_class = array_class_of(self, *self.vm.core.class_class);
    object* const array = allocate_array(self, array_class, static_cast<std::int32_t>(types.size()));
    for (std::size_t index = 0; index < types.size(); ++index)
        store_element(self, array, index, types[index]->mirror());
    return array;
}

VMKIT_DECL object* new_text_array(thread& self, std::span<const std::string_view> texts) {
    const java_class& array_class = array_class_of(self, *self.vm.core.string_class);
    const rooted array{self, allocate_array(self, array_class, static_cast<std::int32_t>(texts.size()))};
    for (std::size_t index = 0; index < texts.size(); ++index) {
        object* const text = new_string(self, texts[index]);
        store_element(self, array, index, text);
    }
    return array;
}

VMKIT_DECL const field& field_named(const java_class& type, std::string_view name) {
    const field* found = nullptr;
    for (const java_class* holder = &type; holder != nullptr; holder = holder->super) {
        if (holder->fields.empty() || !holder->defining_loader->is_boot()) continue;
        if (const field* const declared = holder->declared_field(name)) found = declared;
    }
    if (found == nullptr) fatal(formatted("The class library's {} has no field named {}", type.name(), name));
    return *found;
}

VMKIT_DECL value get_field(thread& self, const object* holder, std::string_view name) {
    const field& found = field_named(class_of(holder), name);
    return load_value(self, holder, found.offset, found.type);
}

VMKIT_DECL void set_field(thread& self, object* holder, std::string_view name, value stored) {
    const field& found = field_named(class_of(holder), name);
    store_value(self, holder, found.offset, found.type, stored);
}

}  // namespace vmkit::jdk
