#pragma once

#include <limits>

#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/allocation_retry.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/support/tearing.hpp>

namespace vmkit {

namespace detail {

constexpr std::int32_t longest_array = std::numeric_limits<std::int32_t>::max() - 2;

inline object* require_allocated(thread& self, object* fresh) {
    if (fresh == nullptr) throw_out_of_memory(self, "Java heap space");
    return fresh;
}

inline void check_array_length(thread& self, std::int32_t length) {
    if (length < 0) throw_new(self, "java/lang/NegativeArraySizeException", formatted("{}", length));
}

inline object* allocate_dimensions(thread& self, const java_class& type, std::span<const std::int32_t> lengths,
                                   allocation_site site) {
    const rooted array{self, allocate_array(self, type, lengths.front(), site)};
    for (std::int32_t i = 0; lengths.size() > 1 && i < lengths.front(); ++i) {
        object* const element = allocate_dimensions(self, *type.component, lengths.subspan(1), site);
        store_element(self, array, i, element);
    }
    return array;
}

template <class T>
T load_primitive(const object* holder, std::size_t offset) {
    return __atomic_load_n(&holder->at<T>(offset), __ATOMIC_ACQUIRE);
}

template <class T>
void store_primitive(object* holder, std::size_t offset, value stored) {
    __atomic_store_n(&holder->at<T>(offset), stored.as<T>(), __ATOMIC_RELEASE);
}

}  // namespace detail

VMKIT_DECL object* try_allocate_object(thread& self, const object_shape& shape, std::size_t size,
                                       allocation_site site) {
    object* fresh = self.heap.allocate(self, shape, size, site);
    if (fresh == nullptr) fresh = allocate_after_destructors(self, shape, size, site);
    if (fresh == nullptr) return nullptr;
    events::announce(self.vm,
                     [&] { return events::allocation{events::name_of(static_cast<const java_class&>(shape)), size}; });
    return fresh;
}

VMKIT_DECL object* try_allocate_array(thread& self, const java_class& array_class, std::int32_t length,
                                      allocation_site site) {
    if (length < 0 || length > detail::longest_array) return nullptr;
    const object_layout& layout = self.heap.layout();
    object* const array =
        try_allocate_object(self, array_class, layout.array_size(length, array_class.element_shift), site);
    if (array != nullptr) array->at<std::int32_t>(layout.length_offset) = length;
    return array;
}

VMKIT_DECL object* allocate_object(thread& self, const object_shape& shape, std::size_t size, allocation_site site) {
    return detail::require_allocated(self, try_allocate_object(self, shape, size, site));
}

VMKIT_DECL object* allocate_instance(thread& self, const java_class& type, allocation_site site) {
    return allocate_object(self, type, type.instance_size, site);
}

VMKIT_DECL object* allocate_array(thread& self, const java_class& array_class, std::int32_t length,
                                  allocation_site site) {
    detail::check_array_length(self, length);
    if (length > detail::longest_array) throw_out_of_memory(self, "Requested array size exceeds VM limit");
    return detail::require_allocated(self, try_allocate_array(self, array_class, length, site));
}

VMKIT_DECL object* allocate_multi_array(thread& self, const java_class& array_class,
                                        std::span<const std::int32_t> lengths, allocation_site site) {
    for (const std::int32_t length : lengths) detail::check_array_length(self, length);
    return detail::allocate_dimensions(self, array_class, lengths, site);
}

VMKIT_DECL object* copy_object(thread& self, object* original) {
    const rooted source{self, original};
    const java_class& type = class_of(original);
    const object_layout& layout = self.heap.layout();
    const std::size_t size = layout.size_of(original, type);
    object* const copy =
        type.is_array() ? allocate_array(self, type, length_of(self, original)) : allocate_instance(self, type);

    std::size_t copied = type.is_array() ? layout.elements_offset : layout.header_size;
    const auto copy_primitives_until = [&](std::size_t end) {
        copy_without_tearing(address_of(source.get()) + copied, address_of(copy) + copied, end - copied);
    };
    if (type.kind == shape_kind::reference_array) {
        self.heap.copy_references(self, source, copied, copy, copied, length_of(self, copy));
        return copy;
    }
    for (const reference_run run : type.reference_runs()) {
        copy_primitives_until(run.offset);
        self.heap.copy_references(self, source, run.offset, copy, run.offset, run.count);
        copied = run.offset + std::size_t{run.count} * layout.reference_size;
    }
    copy_primitives_until(size);
    return copy;
}

VMKIT_DECL value load_value(thread& self, const object* holder, std::size_t offset, basic_type type) {
    switch (type) {
    case basic_type::boolean:
    case basic_type::byte: return detail::load_primitive<std::int8_t>(holder, offset);
    case basic_type::char_: return detail::load_primitive<std::uint16_t>(holder, offset);
    case basic_type::short_: return detail::load_primitive<std::int16_t>(holder, offset);
    case basic_type::int_:
    case basic_type::float_: return detail::load_primitive<std::int32_t>(holder, offset);
    case basic_type::long_:
    case basic_type::double_: return detail::load_primitive<std::int64_t>(holder, offset);
    default: return load_reference(self, holder, offset);
    }
}

VMKIT_DECL void store_value(thread& self, object* holder, std::size_t offset, basic_type type, value stored) {
    switch (type) {
    case basic_type::boolean: return detail::store_primitive<std::int8_t>(holder, offset, stored.as<int>() & 1);
    case basic_type::byte: return detail::store_primitive<std::int8_t>(holder, offset, stored);
    case basic_type::char_:
    case basic_type::short_: return detail::store_primitive<std::int16_t>(holder, offset, stored);
    case basic_type::int_:
    case basic_type::float_: return detail::store_primitive<std::int32_t>(holder, offset, stored);
    case basic_type::long_:
    case basic_type::double_: return detail::store_primitive<std::int64_t>(holder, offset, stored);
    default: return store_reference(self, holder, offset, stored.reference());
    }
}

}  // namespace vmkit
