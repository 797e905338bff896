#pragma once

#include <utility>

#include <vmkit/embed/conversions/arrays.hpp>
#include <vmkit/embed/lookup/classes.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::embed::detail {

inline java_class& array_class_for(thread& self, std::string_view descriptor, const destination& where) {
    const basic_type element = classfile::basic_type_of(descriptor.substr(1));
    if (element != basic_type::reference) return self.vm.core.array_of(element);
    if (where.type != nullptr && where.type->kind == shape_kind::reference_array) return *where.type;
    return load_type(self, loader_for(self, where.user), descriptor);
}

VMKIT_DECL object* new_array(thread& self, std::string_view descriptor, std::size_t size, const destination& where) {
    if (!std::in_range<std::int32_t>(size)) throw conversion_error{formatted("{} elements fit in no Java array", size)};
    return allocate_array(self, array_class_for(self, descriptor, where), static_cast<std::int32_t>(size));
}

VMKIT_DECL java_class& require_array(const object* candidate, std::string_view descriptor) {
    if (candidate == nullptr || !class_of(candidate).is_array())
        refuse_object(candidate, name_of_descriptor(descriptor));
    return *class_of(candidate).component;
}

VMKIT_DECL value read_element(thread& self, const object* array, std::size_t index) {
    return load_value(self, array, element_offset(self, array, index), class_of(array).component->type);
}

VMKIT_DECL void write_element(thread& self, const rooted& array, std::size_t index, value element, basic_type type,
                              bool is_unsigned) {
    java_class& component = *class_of(array).component;
    const auto fit = is_unsigned ? assign_unsigned_byte : assign;
    const value stored = fit(self, element, type, component, "An array's element");
    store_value(self, array, element_offset(self, array, index), component.type, stored);
}

}  // namespace vmkit::embed::detail
