#pragma once

#include <bit>
#include <vector>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/boxing.hpp>
#include <vmkit/jdk/reflection/arrays.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/objects/objects.hpp>

// The natives of java.lang.reflect.Array.
namespace vmkit::jdk {

namespace reflected_arrays {

inline constexpr std::size_t max_dimensions = 255;

[[noreturn]] inline void refuse(thread& self, std::string_view message = {}) {
    throw_new(self, "java/lang/IllegalArgumentException", message);
}

inline void check_length(thread& self, std::int32_t length) {
    if (length < 0) throw_new(self, "java/lang/NegativeArraySizeException", formatted("{}", length));
}

inline java_class& with_dimensions(thread& self, java_class& component, std::size_t added) {
    const std::size_t present = component.name().find_first_not_of('[');
    if (component.type == basic_type::void_ || present + added > max_dimensions) refuse(self);
    java_class* type = &component;
    for (; added != 0; --added) type = &array_class_of(self, *type);
    return *type;
}

inline basic_type element_type(thread& self, object* array) {
    checked_array_length(self, array);
    return class_of(array).component->type;
}

inline basic_type primitive_element_type(thread& self, object* array) {
    const basic_type type = element_type(self, array);
    if (type == basic_type::reference) refuse(self, "Argument is not an array of primitive type");
    return type;
}

inline std::size_t checked_offset(thread& self, const object* array, std::int32_t index) {
    if (index < 0 || index >= length_of(self, array)) throw_new(self, "java/lang/ArrayIndexOutOfBoundsException");
    return element_offset(self, array, index);
}

inline value converted(thread& self, std::optional<value> conversion) {
    if (!conversion) refuse(self, "argument type mismatch");
    return *conversion;
}

inline value value_in(const jvalue& given, basic_type type) {
    switch (type) {
    case basic_type::boolean: return given.z;
    case basic_type::byte: return given.b;
    case basic_type::char_: return given.c;
    case basic_type::short_: return given.s;
    case basic_type::int_: return given.i;
    case basic_type::float_: return given.f;
    case basic_type::double_: return given.d;
    default: return given.j;
    }
}

}  // namespace reflected_arrays

VMKIT_DECL object* new_array_of(thread& self, java_class& component, std::int32_t length) {
    reflected_arrays::check_length(self, length);
    const java_class* known = component.array_class.acquire();
    if (known != nullptr) return allocate_array(self, *known, length);
    return allocate_array(self, reflected_arrays::with_dimensions(self, component, 1), length);
}

VMKIT_DECL std::int32_t checked_array_length(thread& self, object* candidate) {
    if (!class_of(require_non_null(self, candidate)).is_array()) {
        reflected_arrays::refuse(self, "Argument is not an array");
    }
    return length_of(self, candidate);
}

VMKIT_JVM_ENTRY jint JVM_GetArrayLength(JNIEnv* env, jobject array) {
    return enter_vm<jint>(env, [&](thread& self) { return checked_array_length(self, target_of(array)); });
}

VMKIT_JVM_ENTRY jobject JVM_GetArrayElement(JNIEnv* env, jobject handle, jint index) {
    using namespace reflected_arrays;
    return enter_vm<jobject>(env, [&](thread& self) {
        object* array = target_of(handle);
        const basic_type type = element_type(self, array);
        return box(self, type, load_value(self, array, checked_offset(self, array, index), type));
    });
}

VMKIT_JVM_ENTRY jvalue JVM_GetPrimitiveArrayElement(JNIEnv* env, jobject handle, jint index, jint wanted) {
    using namespace reflected_arrays;
    return enter_vm<jvalue>(env, [&](thread& self) {
        object* array = target_of(handle);
        const basic_type type = primitive_element_type(self, array);
        const value element = load_value(self, array, checked_offset(self, array, index), type);
        // Every member of a jvalue starts at its lowest byte, as every type in a value does.
        return std::bit_cast<jvalue>(converted(self, widen(element, type, static_cast<basic_type>(wanted))).bits());
    });
}

VMKIT_JVM_ENTRY void JVM_SetArrayElement(JNIEnv* env, jobject handle, jint index, jobject element) {
    using namespace reflected_arrays;
    enter_vm<void>(env, [&](thread& self) {
        object* array = target_of(handle);
        object* stored = target_of(element);
        const basic_type type = element_type(self, array);
        if (type != basic_type::reference && stored == nullptr) refuse(self);

        const std::size_t offset = checked_offset(self, array, index);
        if (type != basic_type::reference) {
            store_value(self, array, offset, type, converted(self, unbox(self, stored, type)));
        } else if (stored == nullptr || is_instance(stored, *class_of(array).component)) {
            store_reference(self, array, offset, stored);
        } else {
            refuse(self, "array element type mismatch");
        }
    });
}

VMKIT_JVM_ENTRY void JVM_SetPrimitiveArrayElement(JNIEnv* env, jobject handle, jint index, jvalue element,
                                                  unsigned char given) {
    using namespace reflected_arrays;
    enter_vm<void>(env, [&](thread& self) {
        object* array = target_of(handle);
        const basic_type type = primitive_element_type(self, array);
        const std::size_t offset = checked_offset(self, array, index);
        const basic_type given_type{given};
        store_value(self, array, offset, type, converted(self, widen(value_in(element, given_type), given_type, type)));
    });
}

VMKIT_JVM_ENTRY jobject JVM_NewArray(JNIEnv* env, jclass component, jint length) {
    return enter_vm<jobject>(env, [&](thread& self) {
        return new_array_of(self, class_of_mirror(self, require_non_null(self, target_of(component))), length);
    });
}

VMKIT_JVM_ENTRY jobject JVM_NewMultiArray(JNIEnv* env, jclass component, jintArray dimensions) {
    using namespace reflected_arrays;
    return enter_vm<jobject>(env, [&](thread& self) {
        const auto given = elements_of<std::int32_t>(self, require_non_null(self, target_of(dimensions)));
        java_class& innermost = class_of_mirror(self, require_non_null(self, target_of(component)));
        if (given.empty() || given.size() > max_dimensions) refuse(self);

        const std::vector<std::int32_t> lengths(given.begin(), given.end());
        for (const std::int32_t length : lengths) check_length(self, length);
        return allocate_multi_array(self, with_dimensions(self, innermost, lengths.size()), lengths);
    });
}

}  // namespace vmkit::jdk
