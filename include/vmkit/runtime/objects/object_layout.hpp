#pragma once

#include <cstdint>

#include <vmkit/runtime/objects/object.hpp>

namespace vmkit {

namespace classes {
struct field_group;
struct field_space;
}  // namespace classes

/// Gives each field of a group its offset, by taking bytes from the space.
using field_placer = void (*)(const classes::field_group& group, classes::field_space& space);

/// The bits of a header that are the address of the object's class.
struct class_bits {
    std::uint32_t offset = 4;
    std::uint32_t mask = ~0U;

    /// Other threads may be changing the rest of the word.
    [[gnu::always_inline]] const object_shape* read(const object* instance) const {
        const std::uint32_t word = __atomic_load_n(&instance->at<std::uint32_t>(offset), __ATOMIC_RELAXED);
        return &at_low_address<const object_shape>(word & mask);
    }
};

/// A layout policy as a value, for the code that is not a template.
struct object_layout {
    /// Where an instance's fields may start.
    std::uint32_t header_size;
    /// Where the word with the 31-bit identity hash is. With 0 there is none: the hash is the status word's payload or,
    /// if the class is there, in a table beside the heap.
    std::uint32_t hash_offset;
    /// Where an array's 32-bit length is.
    std::uint32_t length_offset;
    /// Where an array's elements start: a multiple of 8.
    std::uint32_t elements_offset;
    /// 4 or 8.
    std::uint32_t reference_size;
    /// Where the word with the class is; 0 if the class is the status word's payload.
    std::uint32_t class_offset = 4;
    /// Null for `classes::pack_fields`, which wastes the least.
    field_placer place_fields = nullptr;

    constexpr object_layout placing_fields_by(field_placer placer) const {
        object_layout changed = *this;
        changed.place_fields = placer;
        return changed;
    }

    constexpr bool packs_class() const { return class_offset == 0; }
    /// The hash is in a table beside the heap.
    constexpr bool hashes_by_address() const { return packs_class() && hash_offset == 0; }
    constexpr class_bits class_place() const { return {class_offset, packs_class() ? status::payload_mask : ~0U}; }
    /// What every class's address has to be a multiple of.
    constexpr std::size_t class_alignment() const { return packs_class() ? 1U << status::payload_shift : 1; }

    [[gnu::always_inline]] const object_shape& shape_of(const object* instance) const {
        if (packs_class()) return *class_place().read(instance);
        return *instance->at<low_ptr<const object_shape>>(class_offset);
    }
    /// For zeroed memory, which this makes an object.
    [[gnu::always_inline]] void set_shape(object* fresh, const object_shape& shape) const {
        fresh->at<std::uint32_t>(class_offset) = low_ptr{&shape}.bits();
    }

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

/// That of the process's one VM, which sets it before it makes an object.
inline constinit class_bits class_place_of_vm{};

/// Templates over a layout ask its `format`, which costs less and needs no VM.
inline const object_shape& shape_of(const object* instance) { return *class_place_of_vm.read(instance); }

}  // namespace vmkit
