#pragma once

#include <cstdint>
#include <string_view>

#include <vmkit/classfile/class_file.hpp>

namespace vmkit::classfile::format {

/// Where an attribute stands.
enum place : std::uint8_t {
    on_class = 1,
    on_instance_field = 2,
    on_static_field = 4,
    on_method = 8,
    on_code = 16,
    on_component = 32,
    on_field = on_instance_field | on_static_field,
    on_declaration = on_class | on_field | on_method | on_component,
};

/// What an attribute holds, as far as format checking looks.
enum class content : std::uint8_t {
    opaque,
    nothing,
    text_index,
    exceptions,
    constant_value,
    code,
    line_numbers,
    local_variables,
    local_variable_types,
    method_parameters,
    inner_classes,
    enclosing_method,
    bootstrap_methods,
    nest_host,
    nest_members,
    permitted_subclasses,
    record,
};

struct attribute_rule {
    std::string_view name;
    std::uint8_t places;
    std::uint16_t since;
    content holds;
    bool may_repeat = false;
};

/// JVMS 4.7, the commonest first. Anywhere else, or in an older class, an attribute means nothing and is not checked.
inline constexpr attribute_rule attribute_rules[] = {
    {"Code", on_method, version::java_1, content::code},
    {"LineNumberTable", on_code, version::java_1, content::line_numbers, true},
    {"LocalVariableTable", on_code, version::java_1, content::local_variables, true},
    {"StackMapTable", on_code, version::java_6, content::opaque},
    {"LocalVariableTypeTable", on_code, version::java_5, content::local_variable_types, true},
    {"Signature", on_declaration, version::java_5, content::text_index},
    {"Exceptions", on_method, version::java_1, content::exceptions, true},
    {"ConstantValue", on_static_field, version::java_1, content::constant_value},
    {"SourceFile", on_class, version::java_1, content::text_index},
    {"InnerClasses", on_class, version::java_1, content::inner_classes},
    {"EnclosingMethod", on_class, version::java_5, content::enclosing_method},
    {"BootstrapMethods", on_class, version::java_7, content::bootstrap_methods},
    {"NestHost", on_class, version::java_11, content::nest_host},
    {"NestMembers", on_class, version::java_11, content::nest_members},
    {"Record", on_class, version::java_16, content::record},
    {"PermittedSubclasses", on_class, version::java_17, content::permitted_subclasses},
    {"MethodParameters", on_method, version::java_1, content::method_parameters},
    {"Synthetic", on_class | on_field | on_method, version::java_1, content::nothing, true},
    {"Deprecated", on_class | on_field | on_method, version::java_1, content::nothing, true},
    {"SourceDebugExtension", on_class, version::java_1, content::opaque},
    {"RuntimeVisibleAnnotations", on_declaration, version::java_5, content::opaque},
    {"RuntimeInvisibleAnnotations", on_declaration, version::java_5, content::opaque},
    {"RuntimeVisibleTypeAnnotations", on_declaration, version::java_5, content::opaque},
    {"RuntimeInvisibleTypeAnnotations", on_declaration, version::java_5, content::opaque},
    {"RuntimeVisibleParameterAnnotations", on_method, version::java_5, content::opaque},
    {"RuntimeInvisibleParameterAnnotations", on_method, version::java_5, content::opaque},
    {"AnnotationDefault", on_method, version::java_5, content::opaque},
};

inline const attribute_rule* find_attribute_rule(std::string_view name, place where, std::uint16_t major_version) {
    for (const attribute_rule& rule : attribute_rules) {
        if ((rule.places & where) != 0 && rule.name == name) return major_version >= rule.since ? &rule : nullptr;
    }
    return nullptr;
}

}  // namespace vmkit::classfile::format
