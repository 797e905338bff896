#pragma once

#include <algorithm>
#include <string_view>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/jdk/intrinsics/bodies/substitutes.hpp>
#include <vmkit/jdk/releases/library17.hpp>
#include <vmkit/jdk/stack/method_marks.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::jdk {

namespace hints {

struct known_row {
    std::string_view class_name;
    std::string_view name;
    graph_intrinsic meaning;
    /// Empty matches every overload.
    std::string_view descriptor{};
};

constexpr std::string_view math = "java/lang/Math";
constexpr std::string_view integer = "java/lang/Integer";
constexpr std::string_view long_integer = "java/lang/Long";
constexpr std::string_view class_class = "java/lang/Class";
constexpr std::string_view unsafe = "jdk/internal/misc/Unsafe";

inline constexpr known_row graph_intrinsics[] = {
    {math, "min", graph_intrinsic::minimum},
    {math, "max", graph_intrinsic::maximum},
    {math, "abs", graph_intrinsic::absolute},
    {math, "multiplyHigh", graph_intrinsic::multiply_high},
    {math, "multiplyExact", graph_intrinsic::multiply_exact, "(JJ)J"},
    {math, "fma", graph_intrinsic::fused_multiply_add},
    {math, "floor", graph_intrinsic::floor},
    {math, "ceil", graph_intrinsic::ceil},
    {math, "rint", graph_intrinsic::rint},
    {integer, "numberOfLeadingZeros", graph_intrinsic::leading_zeros},
    {integer, "numberOfTrailingZeros", graph_intrinsic::trailing_zeros},
    {integer, "bitCount", graph_intrinsic::bit_count},
    {integer, "reverseBytes", graph_intrinsic::reverse_bytes},
    {integer, "rotateLeft", graph_intrinsic::rotate_left},
    {integer, "rotateRight", graph_intrinsic::rotate_right},
    {integer, "valueOf", graph_intrinsic::box, "(I)Ljava/lang/Integer;"},
    {long_integer, "numberOfLeadingZeros", graph_intrinsic::leading_zeros},
    {long_integer, "numberOfTrailingZeros", graph_intrinsic::trailing_zeros},
    {long_integer, "bitCount", graph_intrinsic::bit_count},
    {long_integer, "reverseBytes", graph_intrinsic::reverse_bytes},
    {long_integer, "rotateLeft", graph_intrinsic::rotate_left},
    {long_integer, "rotateRight", graph_intrinsic::rotate_right},
    {long_integer, "valueOf", graph_intrinsic::box, "(J)Ljava/lang/Long;"},
    {"jdk/internal/util/Preconditions", "checkIndex", graph_intrinsic::check_index},
    {class_class, "isInstance", graph_intrinsic::is_instance},
    {class_class, "cast", graph_intrinsic::cast},
    {class_class, "isAssignableFrom", graph_intrinsic::is_assignable_from},
    {class_class, "isArray", graph_intrinsic::is_array},
    {class_class, "isInterface", graph_intrinsic::is_interface},
    {class_class, "isPrimitive", graph_intrinsic::is_primitive},
    {"java/lang/reflect/Array", "newArray", graph_intrinsic::new_array},
    {"java/lang/reflect/Array", "getLength", graph_intrinsic::array_length},
    {unsafe, "allocateInstance", graph_intrinsic::allocate_instance},
    {unsafe, "shouldBeInitialized0", graph_intrinsic::should_be_initialized},
    {"jdk/internal/reflect/Reflection", "getCallerClass", graph_intrinsic::caller_class},
    {"java/lang/ref/Reference", "get", graph_intrinsic::reference_get},
    {"java/lang/ref/Reference", "refersTo0", graph_intrinsic::refers_to},
    {"java/lang/ref/Reference", "reachabilityFence", graph_intrinsic::reachability_fence},
    {"java/lang/invoke/MethodHandleImpl", "isCompileConstant", graph_intrinsic::is_compile_constant},
    {"java/lang/invoke/MethodHandleImpl", "profileBoolean", graph_intrinsic::profile_boolean},
    {"java/lang/invoke/Invokers", "checkCustomized", graph_intrinsic::check_customized},
};

inline graph_intrinsic intrinsic_of(const method& asked) {
    const auto* const found = std::ranges::find_if(graph_intrinsics, [&asked](const known_row& row) {
        return row.name == asked.name() && row.class_name == asked.holder->name() &&
               (row.descriptor.empty() || row.descriptor == asked.descriptor());
    });
    return found == std::end(graph_intrinsics) ? graph_intrinsic::none : found->meaning;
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

}  // namespace hints

VMKIT_DECL method_hints library17::hints_of(const method& asked) const {
    const java_class& holder = *asked.holder;
    method_hints found;
    found.is_caller_sensitive = has_mark(const_cast<method&>(asked), method_mark::caller_sensitive);
    found.is_go_between = is_go_between(const_cast<method&>(asked));
    if (asked.is_linker || !holder.honors_vm_annotations) return found;
    const classfile::member& declared = holder.file->methods[asked.index];
    if (hints::is_annotated(holder, declared, "Ljdk/internal/vm/annotation/ForceInline;")) {
        found.wish = method_hints::inlining::always;
    } else if (hints::is_annotated(holder, declared, "Ljdk/internal/vm/annotation/DontInline;")) {
        found.wish = method_hints::inlining::never;
    }
    found.needs_own_frame = asked.name() == "executePrivileged" && holder.name() == "java/security/AccessController";
    found.intrinsic = hints::intrinsic_of(asked);
    if (const substitution* const row = find_substitution(vm, asked)) found.leaf = row->leaf;
    return found;
}

VMKIT_DECL field_constancy library17::constancy_of(const field& asked) const {
    const java_class& holder = *asked.holder;
    if (holder.name() == "java/lang/invoke/CallSite" && asked.name() == "target")
        return field_constancy::until_retargeted;
    if (hints::is_annotated(holder, holder.file->fields[asked.index], "Ljdk/internal/vm/annotation/Stable;")) {
        // String's array is final too, and its contents are of no use to a compiler.
        if (holder.name() != "java/lang/String" || !asked.is_final()) return field_constancy::once_set;
    }
    if (!asked.is_final() || holder.name() == "java/lang/System") return field_constancy::never;
    const bool is_set_by_vm = holder.name() == hints::class_class;
    return asked.is_static() || is_set_by_vm || hints::trusts_finals_of(holder) ? field_constancy::always
                                                                                : field_constancy::never;
}

VMKIT_DECL java_class& library17::class_of_mirror(const object* mirror) const {
    return *mirror->at<low_ptr<java_class>>(fields.class_record);
}

}  // namespace vmkit::jdk
