#pragma once

#include <algorithm>
#include <string>

#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::classfile {

VMKIT_DECL std::string external_class_name(std::string_view internal_name) {
    std::string name{internal_name};
    std::replace(name.begin(), name.end(), '/', '.');
    return name;
}

VMKIT_DECL std::string external_type_name(std::string_view descriptor) {
    const std::size_t dimensions = descriptor.find_first_not_of('[');
    const std::string_view element = descriptor.substr(dimensions);
    std::string name = element.starts_with('L') ? external_class_name(class_name_of(element))
                                                : std::string{java_name_of(basic_type_of(element))};
    for (std::size_t i = 0; i < dimensions; ++i) name += "[]";
    return name;
}

VMKIT_DECL std::string external_parameter_list(std::string_view method_descriptor) {
    std::string list;
    for (const std::string_view parameter : parameters{method_descriptor}) {
        if (!list.empty()) list += ", ";
        list += external_type_name(parameter);
    }
    return list;
}

VMKIT_DECL std::string external_method_name(std::string_view class_name, std::string_view name,
                                            std::string_view descriptor) {
    return formatted("{} {}.{}({})", external_type_name(return_descriptor(descriptor)), external_class_name(class_name),
                     name, external_parameter_list(descriptor));
}

}  // namespace vmkit::classfile
