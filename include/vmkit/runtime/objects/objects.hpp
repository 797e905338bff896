#pragma once

#include <cstdint>
#include <span>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

/// These throw OutOfMemoryError, and NegativeArraySizeException. They neither initialise a class nor run a constructor.
object* allocate_object(thread& self, const object_shape& shape, std::size_t size,
                        allocation_site site = no_allocation_site);
object* allocate_instance(thread& self, const java_class& type, allocation_site site = no_allocation_site);
object* allocate_array(thread& self, const java_class& array_class, std::int32_t length,
                       allocation_site site = no_allocation_site);
object* allocate_multi_array(thread& self, const java_class& array_class, std::span<const std::int32_t> lengths,
                             allocation_site site = no_allocation_site);
/// These give null where those would throw.
object* try_allocate_object(thread& self, const object_shape& shape, std::size_t size,
                            allocation_site site = no_allocation_site);
object* try_allocate_array(thread& self, const java_class& array_class, std::int32_t length,
                           allocation_site site = no_allocation_site);
/// A field-for-field copy of an instance or array, with a header of its own.
object* copy_object(thread& self, object* original);

// Nothing below collects, or checks for null, bounds or types.

inline object* load_reference(thread& self, const object* holder, std::size_t offset) {
    return self.heap.load_reference(self, holder, offset);
}

/// What a root that keeps nothing alive holds, fit for use.
inline object* load_weak_root(thread& self, object* held) { return self.heap.load_weak_root(self, held); }

inline void store_reference(thread& self, object* holder, std::size_t offset, object* stored) {
    self.heap.store_reference(self, holder, offset, stored);
}

/// A field or element of any type.
value load_value(thread& self, const object* holder, std::size_t offset, basic_type type);
void store_value(thread& self, object* holder, std::size_t offset, basic_type type, value stored);

inline std::int32_t length_of(thread& self, const object* array) { return self.heap.layout().length_of(array); }

inline std::size_t element_offset(thread& self, const object* array, std::size_t index) {
    return self.heap.layout().elements_offset + (index << shape_of(array).element_shift);
}

inline object* load_element(thread& self, const object* array, std::size_t index) {
    return load_reference(self, array, element_offset(self, array, index));
}

inline void store_element(thread& self, object* array, std::size_t index, object* stored) {
    store_reference(self, array, element_offset(self, array, index), stored);
}

/// The elements of a primitive array, until the next collection.
template <class T>
std::span<T> elements_of(thread& self, const object* array) {
    return {&array->at<T>(self.heap.layout().elements_offset), static_cast<std::size_t>(length_of(self, array))};
}

inline bool is_instance(const object* candidate, const java_class& type) {
    return candidate != nullptr && class_of(candidate).is_subtype_of(type);
}

}  // namespace vmkit
