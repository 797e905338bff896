#pragma once

#include <vmkit/embed.hpp>
#include <vmkit/embed/dynamic/type_ref.hpp>
#include <vmkit/embed/lookup/members.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/modules.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::embed {

VMKIT_DECL type_ref::type_ref(const class_ref& type) : class_{type} {
    if (type) record_ = &type.get(entry{vm()});
}

VMKIT_DECL type_ref type_ref::primitive(const jvm& vm, basic_type kind) {
    return {entry{vm.state()}, vm.state().core.primitive(kind)};
}

VMKIT_DECL std::string type_ref::name() const { return record_ == nullptr ? "null" : name_of(*record_); }

VMKIT_DECL std::string type_ref::descriptor() const {
    if (is_primitive()) return formatted("{}", classfile::letter_of(kind()));
    return is_array() ? std::string{internal_name()} : formatted("L{};", internal_name());
}

VMKIT_DECL bool type_ref::is_leaf() const {
    const java_class* element = record_;
    while (element->is_array()) element = element->component;
    return element->is_primitive() || element->is_final();
}

VMKIT_DECL bool type_ref::is_in_named_module() const { return module_of(*record_).is_named(); }

VMKIT_DECL basic_type type_ref::unboxed_kind() const { return primitive_behind(*record_); }

VMKIT_DECL type_ref type_ref::boxed() const {
    if (!is_primitive()) return *this;
    return enter(vm(), [this](thread& self) { return type_ref{self, boxed_class(self, *record_)}; });
}

VMKIT_DECL type_ref type_ref::related(java_class* other) const {
    return other == nullptr ? type_ref{} : type_ref{entry{vm()}, *other};
}

VMKIT_DECL std::vector<type_ref> type_ref::supertypes() const {
    const entry inside{vm()};
    std::vector<type_ref> all;
    for (java_class* const each : supertypes_of(*record_)) all.emplace_back(inside, *each);
    return all;
}

VMKIT_DECL ref<"java.lang.ClassLoader"> new_loader(const jvm& vm, const ref<"java.lang.ClassLoader">& parent) {
    return vm.find_class("java.security.SecureClassLoader").constructor<ref<"java.lang.ClassLoader">>()(parent);
}

VMKIT_DECL class_ref define_class(const ref<"java.lang.ClassLoader">& loader, std::span<const std::uint8_t> bytes) {
    return enter(loader.held().vm(), [&](thread& self) {
        vmkit::loader& defining = jdk::enrol_loader(self, loader.get(self));
        return class_ref{{self, vmkit::define_class(self, defining, {.bytes = bytes, .source = "C++"})}};
    });
}

}  // namespace vmkit::embed
