#pragma once

#include <bit>

#include <vmkit/runtime/classes/definition/class_builder.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/classes/linking/linking_state.hpp>

// The classes that have no class file, and those that must exist before any other.
namespace vmkit {

namespace classes {

inline void finish_built_in(thread& self, java_class& type, std::string_view name, bool is_public) {
    type.name_text = type.owner->arena().copy(name);
    type.flags = classfile::acc_abstract | classfile::acc_final | (is_public ? classfile::acc_public : 0);
    type.state = class_state::initialized;
    type.linkage->nest_host = &type;
    lay_out_statics(self.vm, type, *self.vm.core.class_class);
    self.vm.jdk->create_mirror(self, type, nullptr, nullptr);
}

inline java_class& make_primitive_class(thread& self, basic_type primitive) {
    const java_class& object_class = *self.vm.core.object_class;
    java_class& type = allocate_class(self.vm, *object_class.owner, *object_class.home_package, {}, {});
    type.type = primitive;
    finish_built_in(self, type, classfile::java_name_of(primitive), true);
    type.owner->add_class(type);
    return type;
}

inline std::string array_name_for(const java_class& component) {
    if (component.is_primitive()) return {'[', classfile::letter_of(component.type)};
    return component.is_array() ? formatted("[{}", component.name()) : formatted("[L{};", component.name());
}

inline java_class& make_array_class(thread& self, java_class& component) {
    const core_classes& core = self.vm.core;
    const supertypes parents{core.object_class, {core.cloneable_class, core.serializable_class}};
    const low_ptr<method>* const inherited = core.object_class->vtable();
    const std::vector<method*> vtable{inherited, inherited + core.object_class->vtable_size};
    java_class& type = allocate_class(self.vm, *component.owner, *component.home_package, parents, vtable);

    const bool holds_primitives = component.is_primitive();
    const std::size_t element_size =
        holds_primitives ? classfile::size_of(component.type) : self.heap.layout().reference_size;
    type.kind = holds_primitives ? shape_kind::primitive_array : shape_kind::reference_array;
    type.element_shift = static_cast<std::uint8_t>(std::countr_zero(element_size));
    type.component = &component;
    if (component.type == basic_type::boolean) type.byte_store_mask = 1;
    finish_built_in(self, type, array_name_for(component), component.is_public());
    return type;
}

}  // namespace classes

VMKIT_DECL java_class& array_class_of(thread& self, java_class& component) {
    if (java_class* const known = component.array_class.acquire()) return *known;
    const class_owner::pin owner_pin{*component.owner};
    // Making the mirror can collect, so no lock is held. A thread that loses the race drops its class.
    java_class& made = classes::make_array_class(self, component);
    const std::lock_guard lock{classes::linking_of(self).cache_mutex};
    if (component.array_class == nullptr) {
        component.owner->add_class(made);
        component.array_class.publish(&made);
    }
    return *component.array_class;
}

VMKIT_DECL void load_core_classes(thread& self) {
    core_classes& core = self.vm.core;
    core.object_class = &boot_class(self, "java/lang/Object");
    core.class_class = &boot_class(self, "java/lang/Class");
    core.object_class->owner->for_each_class([&](java_class& early) {
        classes::lay_out_statics(self.vm, early, *core.class_class);
        self.vm.jdk->create_mirror(self, early, nullptr, nullptr);
    });
    core.cloneable_class = &boot_class(self, "java/lang/Cloneable");
    core.serializable_class = &boot_class(self, "java/io/Serializable");

    for (const char letter : std::string_view{"ZCFDBSIJV"}) {
        const basic_type type = classfile::basic_type_of(letter);
        java_class& primitive = classes::make_primitive_class(self, type);
        core.primitives[static_cast<std::size_t>(type)] = &primitive;
        if (type != basic_type::void_) array_class_of(self, primitive);
    }
    core.object_array_class = &array_class_of(self, *core.object_class);
    core.string_class = &boot_class(self, "java/lang/String");
    core.throwable_class = &boot_class(self, "java/lang/Throwable");
}

}  // namespace vmkit
