#pragma once

#include <algorithm>
#include <optional>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::jdk {

/// A member's entry in the class file of its holder.
inline const classfile::member& declaration_of(const method& declared) {
    return declared.holder->file->methods[declared.index];
}

inline const classfile::member& declaration_of(const field& declared) {
    return declared.holder->file->fields[declared.index];
}

/// A new byte[] with the body of an attribute, for Java to parse. Null if there is no such attribute.
inline object* attribute_bytes(thread& self, std::optional<classfile::byte_span> body) {
    if (!body) return nullptr;
    object* bytes =
        allocate_array(self, self.vm.core.array_of(basic_type::byte), static_cast<std::int32_t>(body->size()));
    std::copy(body->begin(), body->end(), elements_of<std::uint8_t>(self, bytes).begin());
    return bytes;
}

}  // namespace vmkit::jdk
