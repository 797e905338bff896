#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/jdk/boundary.hpp>

namespace vmkit::jdk {

/// `enter_vm` for a function that is about one class: runs `body(self, type)`.
template <class Result, class Body>
Result ask_class(JNIEnv* env, jobject mirror, Body body) noexcept {
    return enter_vm<Result>(env, [&](thread& self) {
        return body(self, class_of_mirror(self, require_non_null(self, target_of(mirror))));
    });
}

/// Throws NoClassDefFoundError if no class file could hold the name.
inline void check_name_length(thread& self, std::string_view name) {
    if (name.size() <= UINT16_MAX) return;
    throw_new(self, "java/lang/NoClassDefFoundError",
              formatted("Class name exceeds maximum length of {}: {}", UINT16_MAX, name));
}

/// A class name that native code gives. Throws NoClassDefFoundError if it is null or too long.
inline std::string_view given_class_name(thread& self, const char* given) {
    if (given == nullptr) throw_new(self, "java/lang/NoClassDefFoundError", "No class name given");
    check_name_length(self, given);
    return given;
}

/// The name in a class constant of `user`. A hidden class's own constant has the name that the VM gave it.
inline std::string_view class_name_at(const java_class& user, std::size_t index) {
    return index == user.file->this_class_index ? user.name() : user.file->pool.class_name(index);
}

/// What a class's InnerClasses attribute says of the class itself.
inline std::optional<classfile::inner_class> own_inner_class_row(const java_class& type) {
    if (type.file == nullptr) return std::nullopt;
    for (const classfile::inner_class row : type.file->inner_classes()) {
        if (row.inner_class_index != 0 && class_name_at(type, row.inner_class_index) == type.name()) return row;
    }
    return std::nullopt;
}

/// The modifiers in the source, which for a nested class are not those in its header.
std::int32_t modifiers_of(const java_class& type);

}  // namespace vmkit::jdk
