#pragma once

#include <algorithm>
#include <string_view>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/jdk/intrinsics/bodies/substitutes.hpp>
#include <vmkit/jdk/releases/library17.hpp>
#include <vmkit/jdk/stack/method_marks.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::jdk {

namespace traits {

struct known_row {
    std::string_view class_name;
    std::string_view name;
    known_method meaning;
    /// Empty matches every overload.
    std::string_view descriptor{};
};

constexpr std::string_view math = "java/lang/Math";
constexpr std::string_view integer = "java/lang/Integer";
constexpr std::string_view long_integer = "java/lang/Long";
constexpr std::string_view class_class = "java/lang/Class";
constexpr std::string_view unsafe = "jdk/internal/misc/Unsafe";

inline constexpr known_row known_methods[] = {
    {math, "min", known_method::minimum},
    {math, "max", known_method::maximum},
    {math, "abs", known_method::absolute},
    {math, "multiplyHigh", known_method::multiply_high},
    {math, "multiplyExact", known_method::multiply_exact, "(JJ)J"},
    {math, "fma", known_method::fused_multiply_add},
    {math, "floor", known_method::floor},
    {math, "ceil", known_method::ceil},
    {math, "rint", known_method::rint},
    {integer, "numberOfLeadingZeros", known_method::leading_zeros},
    {integer, "numberOfTrailingZeros", known_method::trailing_zeros},
    {integer, "bitCount", known_method::bit_count},
    {integer, "reverseBytes", known_method::reverse_bytes},
    {integer, "rotateLeft", known_method::rotate_left},
    {integer, "rotateRight", known_method::rotate_right},
    {integer, "valueOf", known_method::box, "(I)Ljava/lang/Integer;"},
    {long_integer, "numberOfLeadingZeros", known_method::leading_zeros},
    {long_integer, "numberOfTrailingZeros", known_method::trailing_zeros},
    {long_integer, "bitCount", known_method::bit_count},
    {long_integer, "reverseBytes", known_method::reverse_bytes},
    {long_integer, "rotateLeft", known_method::rotate_left},
    {long_integer, "rotateRight", known_method::rotate_right},
    {long_integer, "valueOf", known_method::box, "(J)Ljava/lang/Long;"},
    {"jdk/internal/util/Preconditions", "checkIndex", known_method::check_index},
    {class_class, "isInstance", known_method::is_instance},
    {class_class, "cast", known_method::cast},
    {class_class, "isAssignableFrom", known_method::is_assignable_from},
    {class_class, "isArray", known_method::is_array},
    {class_class, "isInterface", known_method::is_interface},
    {class_class, "isPrimitive", known_method::is_primitive},
    {"java/lang/reflect/Array", "newArray", known_method::new_array},
    {"java/lang/reflect/Array", "getLength", known_method::array_length},
    {unsafe, "allocateInstance", known_method::allocate_instance},
    {unsafe, "shouldBeInitialized0", known_method::should_be_initialized},
    {"jdk/internal/reflect/Reflection", "getCallerClass", known_method::caller_class},
    {"java/lang/ref/Reference", "get", known_method::reference_get},
    {"java/lang/ref/Reference", "refersTo0", known_method::refers_to},
    {"java/lang/ref/Reference", "reachabilityFence", known_method::reachability_fence},
    {"java/lang/invoke/MethodHandleImpl", "isCompileConstant", known_method::is_compile_constant},
    {"java/lang/invoke/MethodHandleImpl", "profileBoolean", known_method::profile_boolean},
    {"java/lang/invoke/Invokers", "checkCustomized", known_method::check_customized},
};

inline known_method meaning_of(const method& asked) {
    const auto* const found = std::ranges::find_if(known_methods, [&asked](const known_row& row) {
        return row.name == asked.name() && row.class_name == asked.holder->name() &&
               (row.descriptor.empty() || row.descriptor == asked.descriptor());
    });
    return found == std::end(known_methods) ? known_method::none : found->meaning;
}

inline bool is_annotated(const java_class& holder, const classfile::member& asked, std::string_view annotation) {
    return holder.honors_vm_annotations && holder.file->has_annotation(asked, annotation);
}

/// Reflection refuses to change the final fields of hidden classes and records. The library's own are encapsulated.
inline bool trusts_finals_of(const java_class& type) {
    const std::string_view name = type.name();
    if (type.is_hidden || type.file->has_record_attribute()) return true;
    if (!type.honors_vm_annotations) return false;
    return name.starts_with("java/lang/invoke/") || name.starts_with("sun/invoke/") || name == "java/lang/String" ||
           name == integer || name == long_integer || name == "java/lang/Double" || name == "java/lang/Float" ||
           name == "java/lang/Boolean" || name == "java/lang/Character" || name == "java/lang/Enum" ||
           (name.starts_with("java/util/concurrent/atomic/") && name.find("FieldUpdater$") != std::string_view::npos);
}

}  // namespace traits

VMKIT_DECL method_traits library17::traits_of(const method& asked) const {
    const java_class& holder = *asked.holder;
    method_traits found;
    found.is_caller_sensitive = has_mark(const_cast<method&>(asked), method_mark::caller_sensitive);
    found.is_go_between = is_go_between(const_cast<method&>(asked));
    if (asked.is_linker || !holder.honors_vm_annotations) return found;
    const classfile::member& declared = holder.file->methods[asked.index];
    if (traits::is_annotated(holder, declared, "Ljdk/internal/vm/annotation/ForceInline;")) {
        found.wish = method_traits::inlining::always;
    } else if (traits::is_annotated(holder, declared, "Ljdk/internal/vm/annotation/DontInline;")) {
        found.wish = method_traits::inlining::never;
    }
    found.needs_own_frame = asked.name() == "executePrivileged" && holder.name() == "java/security/AccessController";
    found.meaning = traits::meaning_of(asked);
    if (const substitution* const row = find_substitution(vm, asked)) found.leaf = row->leaf;
    return found;
}

VMKIT_DECL field_constancy library17::constancy_of(const field& asked) const {
    const java_class& holder = *asked.holder;
    if (holder.name() == "java/lang/invoke/CallSite" && asked.name() == "target")
        return field_constancy::until_retargeted;
    if (traits::is_annotated(holder, holder.file->fields[asked.index], "Ljdk/internal/vm/annotation/Stable;")) {
        // String's array is final too, and its contents are of no use to a compiler.
        if (holder.name() != "java/lang/String" || !asked.is_final()) return field_constancy::once_set;
    }
    if (!asked.is_final() || holder.name() == "java/lang/System") return field_constancy::never;
    const bool is_set_by_vm = holder.name() == traits::class_class;
    return asked.is_static() || is_set_by_vm || traits::trusts_finals_of(holder) ? field_constancy::always
                                                                                 : field_constancy::never;
}

VMKIT_DECL java_class& library17::class_of_mirror(const object* mirror) const {
    return *mirror->at<low_ptr<java_class>>(fields.class_record);
}

}  // namespace vmkit::jdk
