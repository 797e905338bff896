#pragma once

#include <cstdint>
#include <cstring>

#include <vmkit/runtime/objects.hpp>

namespace vmkit::jdk {

/// System.arraycopy with every check, for arrays of any two classes.
void copy_array_checked(thread& self, object* source, std::int32_t from, object* target, std::int32_t to,
                        std::int32_t count);

/// Checks nothing. Never collects.
inline void copy_elements(thread& self, const object* source, std::size_t from, object* target, std::size_t to,
                          std::size_t count) {
    const std::size_t source_offset = element_offset(self, source, from);
    const std::size_t target_offset = element_offset(self, target, to);
    if (source->shape->kind == shape_kind::primitive_array) {
        std::memmove(&target->at<std::byte>(target_offset), &source->at<std::byte>(source_offset),
                     count << source->shape->element_shift);
    } else if (count != 0) {
        self.heap.copy_references(self, source, source_offset, target, target_offset, count);
    }
}

/// System.arraycopy. Collects only if it throws.
inline void copy_array(thread& self, object* source, std::int32_t from, object* target, std::int32_t to,
                       std::int32_t count) {
    const bool is_plain = source != nullptr && target != nullptr && source->shape.bits() == target->shape.bits() &&
                          source->shape->is_array() && (from | to | count) >= 0 &&
                          count <= length_of(self, source) - from && count <= length_of(self, target) - to;
    if (is_plain) [[likely]] {
        copy_elements(self, source, from, target, to, count);
    } else {
        copy_array_checked(self, source, from, target, to, count);
    }
}

}  // namespace vmkit::jdk
