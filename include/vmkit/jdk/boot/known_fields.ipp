#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <vmkit/jdk/lang/mirrors.hpp>

namespace vmkit::jdk {

namespace known {

struct field_row {
    std::string_view name;
    std::uint32_t known_fields::* offset;
};

struct class_row {
    std::string_view name;
    /// Injected and declared ones.
    std::span<const field_row> fields;
    std::span<const injected_field> injected{};
};

inline constexpr field_row string_fields[] = {
    {"value", &known_fields::string_value},
    {"coder", &known_fields::string_coder},
    {"hash", &known_fields::string_hash},
};

inline constexpr injected_field class_injections[] = {
    {"<record>", "I"},
    {"<protection domain>", "Ljava/lang/Object;"},
    {"<signers>", "Ljava/lang/Object;"},
};
inline constexpr field_row class_fields[] = {
    {"<record>", &known_fields::class_record},   {"<protection domain>", &known_fields::class_protection_domain},
    {"<signers>", &known_fields::class_signers}, {"classLoader", &known_fields::class_loader},
    {"module", &known_fields::class_module},     {"componentType", &known_fields::class_component_type},
    {"classData", &known_fields::class_data},    {"name", &known_fields::class_name},
};

inline constexpr injected_field record_injection[] = {{"<record>", "I"}};
inline constexpr field_row loader_fields[] = {
    {"<record>", &known_fields::loader_record},
    {"parent", &known_fields::loader_parent},
    {"name", &known_fields::loader_name},
    {"nameAndId", &known_fields::loader_name_and_id},
    {"unnamedModule", &known_fields::loader_unnamed_module},
    {"parallelLockMap", &known_fields::loader_parallel_lock_map},
};
inline constexpr field_row module_fields[] = {
    {"<record>", &known_fields::module_record},
    {"name", &known_fields::module_name},
    {"loader", &known_fields::module_loader},
};

inline constexpr field_row thread_fields[] = {
    {"eetop", &known_fields::thread_eetop},
    {"threadStatus", &known_fields::thread_status},
    {"interrupted", &known_fields::thread_interrupted},
    {"daemon", &known_fields::thread_daemon},
};

inline constexpr field_row throwable_fields[] = {
    {"backtrace", &known_fields::throwable_backtrace},
    {"depth", &known_fields::throwable_depth},
};

inline constexpr field_row reference_class_fields[] = {
    {"referent", &known_fields::reference_referent},
    {"next", &known_fields::reference_next},
    {"discovered", &known_fields::reference_discovered},
};
inline constexpr field_row soft_reference_fields[] = {{"timestamp", &known_fields::soft_reference_timestamp}};

inline constexpr field_row buffer_fields[] = {
    {"address", &known_fields::buffer_address},
    {"capacity", &known_fields::buffer_capacity},
};

inline constexpr field_row handle_fields[] = {{"form", &known_fields::method_handle_form}};
inline constexpr field_row lambda_form_fields[] = {{"vmentry", &known_fields::lambda_form_entry}};
inline constexpr injected_field member_name_injections[] = {{"<member>", "I"}, {"<selector>", "I"}};
inline constexpr field_row member_name_fields[] = {
    {"<member>", &known_fields::member_name_member}, {"<selector>", &known_fields::member_name_selector},
    {"clazz", &known_fields::member_name_class},     {"name", &known_fields::member_name_name},
    {"type", &known_fields::member_name_type},       {"flags", &known_fields::member_name_flags},
};

inline constexpr class_row class_rows[] = {
    {"java/lang/String", string_fields},
    {"java/lang/Class", class_fields, class_injections},
    {"java/lang/ClassLoader", loader_fields, record_injection},
    {"java/lang/Module", module_fields, record_injection},
    {"java/lang/Thread", thread_fields},
    {"java/lang/Throwable", throwable_fields},
    {"java/lang/ref/Reference", reference_class_fields},
    {"java/lang/ref/SoftReference", soft_reference_fields},
    {"java/nio/Buffer", buffer_fields},
    {"java/lang/invoke/MethodHandle", handle_fields},
    {"java/lang/invoke/LambdaForm", lambda_form_fields},
    {"java/lang/invoke/MemberName", member_name_fields, member_name_injections},
};

/// An empty row for any other class.
constexpr class_row row_for(std::string_view class_name) {
    for (const class_row& row : class_rows) {
        if (row.name == class_name) return row;
    }
    return {};
}

inline const field& find(const java_class& type, std::span<const field> injected, std::string_view name) {
    for (const field& each : injected) {
        if (each.name() == name) return each;
    }
    return field_named(type, name);
}

}  // namespace known

VMKIT_DECL std::span<const injected_field> library17::injected_fields(std::string_view boot_class_name) const {
    return known::row_for(boot_class_name).injected;
}

VMKIT_DECL void library17::boot_class_laid_out(java_class& type, std::span<const field> injected) {
    const known::class_row row = known::row_for(type.name());
    for (const known::field_row& each : row.fields) fields.*each.offset = known::find(type, injected, each.name).offset;
    if (row.name == "java/lang/ref/Reference") vm.heap->set_referent_offset(fields.reference_referent);
}

}  // namespace vmkit::jdk
