#pragma once

#include <cstdint>
#include <cstring>

#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/support/tearing.hpp>

namespace vmkit::jdk {

/// System.arraycopy. Collects only if it throws.
void copy_array_checked(thread& self, object* source, std::int32_t from, object* target, std::int32_t to,
                        std::int32_t count);

/// Between arrays that differ in class, within their bounds. Stops and fails at what the target cannot hold.
bool copy_between_classes(thread& self, const object* source, std::size_t from, object* target, std::size_t to,
                          std::size_t count);

/// Between arrays whose elements have one size. Checks nothing. Never collects.
inline void copy_elements(thread& self, const object* source, std::size_t from, object* target, std::size_t to,
                          std::size_t count) {
    const object_shape& shape = shape_of(source);
    const std::size_t source_offset = self.heap.layout().elements_offset + (from << shape.element_shift);
    const std::size_t target_offset = self.heap.layout().elements_offset + (to << shape.element_shift);
    if (shape.kind != shape_kind::primitive_array) {
        if (count != 0) self.heap.copy_references(self, source, source_offset, target, target_offset, count);
    } else if (const unsigned shift = shape.element_shift; shift != 0) {
        copy_without_tearing(address_of(source) + source_offset, address_of(target) + target_offset, count << shift);
    } else {
        std::memmove(&target->at<std::byte>(target_offset), &source->at<std::byte>(source_offset), count);
    }
}

/// System.arraycopy, except that it fails where that throws. Doing it again then copies the same elements.
[[gnu::always_inline]] inline bool try_copy_array(thread& self, object* source, std::int32_t from, object* target,
                                                  std::int32_t to, std::int32_t count) {
    if (source == nullptr || target == nullptr) return false;
    const object_shape& source_shape = shape_of(source);
    const object_shape& target_shape = shape_of(target);
    const bool is_within_arrays = source_shape.is_array() && source_shape.kind == target_shape.kind &&
                                  (from | to | count) >= 0 && count <= length_of(self, source) - from &&
                                  count <= length_of(self, target) - to;
    if (!is_within_arrays) [[unlikely]] {
        return false;
    }
    if (&source_shape != &target_shape) return copy_between_classes(self, source, from, target, to, count);
    copy_elements(self, source, from, target, to, count);
    return true;
}

}  // namespace vmkit::jdk
