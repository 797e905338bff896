#pragma once

#include <vmkit/jdk/classes/class_queries.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/reflection/raw_attributes.hpp>
#include <vmkit/jdk/reflection/reflection.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::jdk {

namespace records {

inline constexpr std::string_view component_class_name = "java/lang/reflect/RecordComponent";

inline object* reflect_component(thread& self, java_class& record, const classfile::member& declared) {
    const classfile::class_file& file = *record.file;
    const std::string_view name = file.name(declared);
    const std::string_view descriptor = file.descriptor(declared);
    const rooted component{self, allocate_unconstructed(self, boot_class(self, component_class_name))};
    const auto put = [&](std::string_view field_name, object* stored) {
        set_field(self, component, field_name, stored);
    };
    put("clazz", record.mirror());
    put("name", intern(self, name));
    put("type", class_for_descriptor(self, record, descriptor).mirror());
    if (method* const reader = find_method(record, name, formatted("(){}", descriptor))) {
        put("accessor", reflect_method(self, *reader));
    }
    if (const auto signature = file.signature(declared)) put("signature", intern(self, *signature));
    put("annotations", attribute_bytes(self, file.annotations(declared)));
    put("typeAnnotations", attribute_bytes(self, file.type_annotations(declared)));
    return component;
}

}  // namespace records

VMKIT_JVM_ENTRY jboolean JVM_IsRecord(JNIEnv* env, jclass mirror) {
    return ask_class<jboolean>(env, mirror, [](thread&, java_class& type) {
        return type.file != nullptr && type.is_final() && type.file->super_name() == "java/lang/Record" &&
               type.file->has_record_attribute();
    });
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetRecordComponents(JNIEnv* env, jclass mirror) {
    return ask_class<jobjectArray>(env, mirror, [](thread& self, java_class& type) -> object* {
        if (type.file == nullptr || !type.file->has_record_attribute()) return nullptr;
        link_class(self, type);
        const std::span<const classfile::member> declared = type.file->record_components;
        const java_class& array_class = array_class_of(self, boot_class(self, records::component_class_name));
        const rooted components{self, allocate_array(self, array_class, static_cast<std::int32_t>(declared.size()))};
        for (std::size_t index = 0; index < declared.size(); ++index) {
            object* const component = records::reflect_component(self, type, declared[index]);
            store_element(self, components, index, component);
        }
        return components;
    });
}

}  // namespace vmkit::jdk
