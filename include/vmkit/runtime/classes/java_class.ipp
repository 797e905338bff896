#pragma once

#include <algorithm>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>

namespace vmkit {

VMKIT_DECL std::string java_class::external_name() const {
    std::string spelled = classfile::external_class_name(name());
    if (classes::element_type_of(*this).is_hidden) spelled[spelled.rfind('+')] = '/';
    return spelled;
}

VMKIT_DECL bool java_class::search_supertypes(const java_class& other) const {
    if (other.is_interface()) {
        const auto all = linkage->all_interfaces;
        return std::find(all.begin(), all.end(), &other) != all.end();
    }
    if (other.is_array()) return is_array() && component->is_subtype_of(*other.component);

    const java_class* ancestor = this;
    while (ancestor->linkage->depth > other.linkage->depth) ancestor = ancestor->super;
    return ancestor == &other;
}

VMKIT_DECL method* java_class::declared_method(std::string_view method_name, std::string_view descriptor) const {
    return classes::method_key{method_name, descriptor}.declared_in(*this);
}

VMKIT_DECL field* java_class::declared_field(std::string_view field_name, std::string_view descriptor) const {
    if (fields.empty()) return nullptr;
    return linkage->field_index.find(fields, hash_name(field_name), [&](const field& each) {
        return each.name() == field_name && each.descriptor() == descriptor;
    });
}

VMKIT_DECL field* java_class::declared_field(std::string_view field_name) const {
    return linkage->field_index.find(fields, hash_name(field_name),
                                     [&](const field& each) { return each.name() == field_name; });
}

}  // namespace vmkit
