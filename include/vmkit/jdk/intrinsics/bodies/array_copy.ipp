#pragma once

#include <string>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/intrinsics/bodies/array_copy.hpp>

namespace vmkit::jdk {

namespace array_copy {

template <class... Parts>
[[noreturn]] void throw_bad_type(thread& self, fmt::format_string<const Parts&...> pattern, const Parts&... parts) {
    throw_new(self, "java/lang/ArrayStoreException", "arraycopy: " + formatted(pattern, parts...));
}

template <class... Parts>
[[noreturn]] void throw_bad_range(thread& self, fmt::format_string<const Parts&...> pattern, const Parts&... parts) {
    throw_new(self, "java/lang/ArrayIndexOutOfBoundsException", "arraycopy: " + formatted(pattern, parts...));
}

inline std::string_view element_kind(const java_class& array_class) {
    return array_class.component->is_primitive() ? array_class.component->name() : "object array";
}

inline void check_kinds(thread& self, const java_class& source, const java_class& target) {
    if (!source.is_array()) throw_bad_type(self, "source type {} is not an array", source.external_name());
    if (!target.is_array()) throw_bad_type(self, "destination type {} is not an array", target.external_name());
    if (source.component->type != target.component->type) {
        throw_bad_type(self, "type mismatch: can not copy {}[] into {}[]", element_kind(source), element_kind(target));
    }
}

inline void check_ranges(thread& self, const object* source, std::int64_t from, const object* target, std::int64_t to,
                         std::int64_t count) {
    const auto refuse = [&](std::string_view which, std::int64_t index, const object* array) {
        throw_bad_range(self, "{} index {} out of bounds for {}[{}]", which, index, element_kind(class_of(array)),
                        length_of(self, array));
    };
    if (from < 0) refuse("source", from, source);
    if (to < 0) refuse("destination", to, target);
    if (count < 0) throw_bad_range(self, "length {} is negative", count);
    if (from + count > length_of(self, source)) refuse("last source", from + count, source);
    if (to + count > length_of(self, target)) refuse("last destination", to + count, target);
}

[[noreturn]] inline void throw_bad_element(thread& self, const java_class& held, const java_class& wanted) {
    if (wanted.is_subtype_of(held)) {
        throw_bad_type(
            self,
            "element type mismatch: can not cast one of the elements of {}[] to the type of the destination array, {}",
            held.external_name(), wanted.external_name());
    }
    throw_bad_type(self, "type mismatch: can not copy {}[] into {}[]", held.external_name(), wanted.external_name());
}

}  // namespace array_copy

VMKIT_DECL bool copy_between_classes(thread& self, const object* source, std::size_t from, object* target,
                                     std::size_t to, std::size_t count) {
    if (shape_of(source).kind == shape_kind::primitive_array) return false;
    const java_class& wanted = *class_of(target).component;
    if (class_of(source).component->is_subtype_of(wanted)) {
        copy_elements(self, source, from, target, to, count);
        return true;
    }
    // Each element is read once, as another thread may be storing.
    const java_class* last_accepted = &wanted;
    for (std::size_t done = 0; done < count; ++done) {
        object* element = load_element(self, source, from + done);
        if (element != nullptr && &class_of(element) != last_accepted) {
            if (!is_instance(element, wanted)) return false;
            last_accepted = &class_of(element);
        }
        store_element(self, target, to + done, element);
    }
    return true;
}

VMKIT_DECL void copy_array_checked(thread& self, object* source, std::int32_t from, object* target, std::int32_t to,
                                   std::int32_t count) {
    const java_class& source_class = class_of(require_non_null(self, source));
    const java_class& target_class = class_of(require_non_null(self, target));
    array_copy::check_kinds(self, source_class, target_class);
    array_copy::check_ranges(self, source, from, target, to, count);
    if (!try_copy_array(self, source, from, target, to, count)) {
        array_copy::throw_bad_element(self, *source_class.component, *target_class.component);
    }
}

VMKIT_JVM_ENTRY void JVM_ArrayCopy(JNIEnv* env, jclass, jobject source, jint from, jobject target, jint to,
                                   jint count) {
    enter_vm<void>(
        env, [&](thread& self) { copy_array_checked(self, target_of(source), from, target_of(target), to, count); });
}

}  // namespace vmkit::jdk
