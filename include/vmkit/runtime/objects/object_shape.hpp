#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include <vmkit/support/low_ptr.hpp>

namespace vmkit {

enum class shape_kind : std::uint8_t {
    plain,
    primitive_array,
    reference_array,
    class_loader,
    /// A java.lang.Class, followed by the static fields of the class that it stands for.
    mirror,
    soft_reference,
    weak_reference,
    final_reference,
    phantom_reference,
};

/// Neighbouring reference fields.
struct reference_run {
    std::uint32_t offset;
    std::uint32_t count;
};

/// Stands in each mirror at its shape's `instance_size`. The static references follow it, then the other statics.
struct mirror_extent {
    std::uint32_t object_size;
    std::uint32_t reference_count;
};

/// All that a collector knows of a class.
struct object_shape {
    shape_kind kind = shape_kind::plain;
    /// Of an array: an element takes `1 << element_shift` bytes.
    std::uint8_t element_shift = 0;
    std::uint16_t run_count = 0;
    /// Of anything but an array: its bytes, header included, a multiple of 8.
    std::uint32_t instance_size = 0;
    /// Every reference field by ascending offset, inherited ones too, except the `referent` of the four reference
    /// kinds.
    low_ptr<const reference_run> runs{};
    /// Null unless the class can be unloaded. A collection that unloads classes sets it for each live instance.
    low_ptr<std::atomic<bool>> owner_reached{};

    std::span<const reference_run> reference_runs() const { return {runs.get(), run_count}; }
    bool is_array() const { return kind == shape_kind::primitive_array || kind == shape_kind::reference_array; }
    /// Whether an instance may keep more alive than its runs show: classes, or a referent.
    bool has_hidden_references() const { return kind >= shape_kind::class_loader; }
    bool is_reference() const { return kind >= shape_kind::soft_reference; }
};

}  // namespace vmkit
