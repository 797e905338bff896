#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/jdk/classes/class_queries.hpp>
#include <vmkit/jdk/intrinsics/bodies/adapter.hpp>
#include <vmkit/jdk/intrinsics/bodies/raw_memory.hpp>
#include <vmkit/jdk/intrinsics/bodies/shared_scopes.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/reflection/reflection.hpp>
#include <vmkit/jdk/threads/parking.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::jdk {

namespace unsafe_natives {

// Memory. Java has checked the sizes, and turns an address of 0 into OutOfMemoryError.

inline std::int64_t reallocate_memory(thread&, void* block, std::size_t size) {
    return static_cast<std::int64_t>(address_of(std::realloc(block, size)));
}

inline std::int64_t allocate_memory(thread& self, std::size_t size) { return reallocate_memory(self, nullptr, size); }

inline void free_memory(thread&, void* block) { std::free(block); }

inline void copy_memory(thread&, object* source, std::int64_t from, object* target, std::int64_t to, std::size_t size) {
    copy_without_tearing(address_of(raw_address(source, from)), address_of(raw_address(target, to)), size);
}

inline void copy_swapping(thread&, object* source, std::int64_t from, object* target, std::int64_t to, std::size_t size,
                          std::size_t element_size) {
    const auto copy = element_size == 2 ? copy_reversing<2> : element_size == 4 ? copy_reversing<4> : copy_reversing<8>;
    copy(address_of(raw_address(source, from)), address_of(raw_address(target, to)), size);
}

// Layout.

inline const field& field_of_kind(thread& self, object* reflected, bool is_static) {
    const field& found = field_of_reflected(self, require_non_null(self, reflected));
    if (found.is_static() != is_static) throw_new(self, "java/lang/IllegalArgumentException");
    return found;
}

template <bool IsStatic>
std::int64_t field_offset(thread& self, object* reflected) {
    return field_of_kind(self, reflected, IsStatic).offset;
}

inline object* static_base(thread& self, object* reflected) {
    const field& found = field_of_kind(self, reflected, true);
    prepare_constant_field(self, found);
    return found.holder->mirror();
}

inline std::int64_t named_field_offset(thread& self, java_class& holder, object* name) {
    const std::string text = text_of(self, require_non_null(self, name));
    const field* found = holder.declared_field(text);
    if (found == nullptr) throw_new(self, "java/lang/InternalError", text);
    return found->offset;
}

inline void require_array_class(thread& self, const java_class& type) {
    if (!type.is_array()) {
        throw_new(self, "java/lang/IllegalArgumentException",
                  formatted("{} is not an array class", type.external_name()));
    }
}

inline std::int32_t array_base(thread& self, java_class& type) {
    require_array_class(self, type);
    return static_cast<std::int32_t>(self.heap.layout().elements_offset);
}

inline std::int32_t array_scale(thread& self, java_class& type) {
    require_array_class(self, type);
    return 1 << type.element_shift;
}

// Classes.

inline bool awaits_initialization(thread&, java_class& type) { return type.file != nullptr && !type.is_initialized(); }

inline void ensure_initialized(thread& self, java_class& type) {
    if (awaits_initialization(self, type)) initialize_class(self, type);
}

inline object* define(thread& self, object* name, object* bytes, std::int32_t offset, std::int32_t size,
                      object* class_loader, object* protection_domain) {
    const auto all = elements_of<std::uint8_t>(self, require_non_null(self, bytes));
    if (offset < 0 || size < 0 || size > std::ssize(all) - offset) {
        throw_new(self, "java/lang/ArrayIndexOutOfBoundsException");
    }
    const std::vector<std::uint8_t> copy(all.begin() + offset, all.begin() + offset + size);
    std::string expected_name = name == nullptr ? "" : text_of(self, name);
    check_name_length(self, expected_name);
    std::replace(expected_name.begin(), expected_name.end(), '.', '/');

    const rooted kept_loader{self, class_loader};
    const rooted domain{self, protection_domain};
    loader& defining = enrol_loader(self, class_loader);
    return define_class(self, defining, {.bytes = copy, .expected_name = expected_name, .protection_domain = domain});
}

// Threads and the machine.

inline void rethrow(thread& self, object* throwable) { throw_object(self, require_non_null(self, throwable)); }

/// Java has checked that `count` is at most 3, and fits the array.
inline std::int32_t load_averages(thread& self, object* averages, std::int32_t count) {
    return ::getloadavg(elements_of<double>(self, averages).data(), count);
}

inline void refuse_writeback(thread& self) {
    throw_new(self, "java/lang/UnsupportedOperationException", "vmkit does not write cache lines back to memory");
}

inline void refuse_uncompressed_object(thread& self) {
    throw_new(self, "java/lang/UnsupportedOperationException", "vmkit has no Unsafe.getUncompressedObject");
}

}  // namespace unsafe_natives

VMKIT_DECL std::span<const substitution> unsafe_builtins() {
    using namespace unsafe_natives;
    constexpr std::string_view unsafe = "jdk/internal/misc/Unsafe";
    constexpr std::string_view scoped_access = "jdk/internal/misc/ScopedMemoryAccess";
    static constexpr substitution table[] = {
        {unsafe, "registerNatives", "", nothing_to_do},
        {unsafe, "allocateMemory0", "", without_receiver<allocate_memory>},
        {unsafe, "reallocateMemory0", "", without_receiver<reallocate_memory>},
        {unsafe, "freeMemory0", "", without_receiver<free_memory>},
        {unsafe, "copyMemory0", "", without_receiver<copy_memory>},
        {unsafe, "copySwapMemory0", "", without_receiver<copy_swapping>},
        {unsafe, "objectFieldOffset0", "", without_receiver<field_offset<false>>},
        {unsafe, "objectFieldOffset1", "", without_receiver<named_field_offset>},
        {unsafe, "staticFieldOffset0", "", without_receiver<field_offset<true>>},
        {unsafe, "staticFieldBase0", "", without_receiver<static_base>},
        {unsafe, "arrayBaseOffset0", "", without_receiver<array_base>},
        {unsafe, "arrayIndexScale0", "", without_receiver<array_scale>},
        {unsafe, "shouldBeInitialized0", "", without_receiver<awaits_initialization>},
        {unsafe, "ensureClassInitialized0", "", without_receiver<ensure_initialized>},
        {unsafe, "allocateInstance", "", without_receiver<allocate_unconstructed>},
        {unsafe, "defineClass0", "", without_receiver<define>},
        {unsafe, "throwException", "", without_receiver<rethrow>},
        {unsafe, "park", "", without_receiver<park>},
        {unsafe, "unpark", "", without_receiver<unpark>},
        {unsafe, "getLoadAverage0", "", without_receiver<load_averages>},
        {unsafe, "getUncompressedObject", "", without_receiver<refuse_uncompressed_object>},
        {unsafe, "writeback0", "", without_receiver<refuse_writeback>},
        {unsafe, "writebackPreSync0", "", without_receiver<refuse_writeback>},
        {unsafe, "writebackPostSync0", "", without_receiver<refuse_writeback>},
        {scoped_access, "registerNatives", "", nothing_to_do},
        {scoped_access, "closeScope0", "", as_builtin<shared_scopes::close>},
    };
    return table;
}

}  // namespace vmkit::jdk
