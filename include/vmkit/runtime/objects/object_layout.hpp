#pragma once

#include <cstdint>

#include <vmkit/runtime/objects/object.hpp>

namespace vmkit {

/// A layout policy as a value, for the code that is not a template.
struct object_layout {
    /// Where an instance's fields may start.
    std::uint32_t header_size;
    /// Where the 32-bit identity hash is; 0 if it shares the status word with the lock.
    std::uint32_t hash_offset;
    /// Where an array's 32-bit length is.
    std::uint32_t length_offset;
    /// Where an array's elements start: a multiple of 8.
    std::uint32_t elements_offset;
    /// 4 or 8.
    std::uint32_t reference_size;

    constexpr std::size_t array_size(std::size_t length, unsigned element_shift) const {
        return align_up(elements_offset + (length << element_shift), object_alignment);
    }

    std::int32_t length_of(const object* array) const { return array->at<std::int32_t>(length_offset); }

    /// `shape` is the object's own, which a collector may already have overwritten.
    std::size_t size_of(const object* instance, const object_shape& shape) const {
        if (shape.is_array()) return array_size(length_of(instance), shape.element_shift);
        if (shape.kind == shape_kind::mirror) return instance->at<mirror_extent>(shape.instance_size).object_size;
        return shape.instance_size;
    }
};

}  // namespace vmkit
