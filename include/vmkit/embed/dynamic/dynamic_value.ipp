#pragma once

#include <vmkit/embed/dynamic/dynamic_value.hpp>
#include <vmkit/jdk/boxing.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::embed {

VMKIT_DECL dynamic_value::dynamic_value(thread& self, value given, basic_type type) {
    if (classfile::is_primitive(type)) {
        kind_ = type;
        primitive_ = given;
    }
    if (type != basic_type::reference || given.reference() == nullptr) return;

    object* const instance = given.reference();
    const java_class& actual = class_of(instance);
    kind_ = primitive_behind(actual);
    if (kind_ != basic_type::reference) {
        primitive_ = *jdk::unbox(self, instance, kind_);
        return;
    }
    object_ = {self, instance};
    const bool is_mirror = &actual == self.vm.core.class_class;
    key_ = is_mirror ? address_of(&jdk::class_of_mirror(self, instance)) | represents : address_of(&actual);
}

VMKIT_DECL dynamic_value dynamic_value::array_of(const type_ref& component, std::span<const dynamic_value> elements) {
    return enter(component.vm(), [&](thread& self) {
        java_class& wanted = component.get(self);
        const auto length = static_cast<std::int32_t>(elements.size());
        const rooted array{self, allocate_array(self, array_class_of(self, wanted), length)};
        for (std::size_t index = 0; index != elements.size(); ++index) {
            const value stored = elements[index].get_as(self, wanted, "An element");
            store_value(self, array, element_offset(self, array, index), wanted.type, stored);
        }
        return dynamic_value{self, array, basic_type::reference};
    });
}

VMKIT_DECL type_ref dynamic_value::type(const jvm& vm) const {
    if (kind_ != basic_type::reference) return type_ref::primitive(vm, kind_).boxed();
    if (!object_) return {};
    const entry inside{vm.state()};
    return {inside, class_of(object_.get(inside))};
}

VMKIT_DECL type_ref dynamic_value::represented_type() const {
    if ((key_ & represents) == 0) return {};
    return {entry{object_.held().vm()}, *pointer_at<java_class>(key_ & ~represents)};
}

VMKIT_DECL value dynamic_value::get_as(thread& self, java_class& wanted, std::string_view role) const {
    const basic_type type = primitive_behind(wanted);
    if (kind_ == basic_type::reference || type == basic_type::reference) {
        return assign(self, get(self), kind_, wanted, role);
    }
    return assign(self, widened(type), type, wanted, role);
}

VMKIT_DECL value dynamic_value::widened(basic_type wanted) const {
    if (const std::optional<value> wider = jdk::widen(primitive_, kind_, wanted)) return *wider;
    const std::string_view found = is_null() ? "null" : classfile::java_name_of(kind_);
    throw conversion_error{formatted("Expected {}, but found {}", classfile::java_name_of(wanted), found)};
}

VMKIT_DECL void dynamic_value::require_reference() const {
    if (kind_ == basic_type::reference) return;
    throw conversion_error{formatted("Expected an object, but found {}", classfile::java_name_of(kind_))};
}

}  // namespace vmkit::embed
