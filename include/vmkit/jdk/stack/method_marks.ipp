#pragma once

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/jdk/stack/method_marks.hpp>

namespace vmkit::jdk {

VMKIT_DECL bool extends_library_class(const java_class& type, std::string_view name) {
    for (const java_class* ancestor = &type; ancestor != nullptr; ancestor = ancestor->super) {
        if (ancestor->honors_vm_annotations && ancestor->name() == name) return true;
    }
    return false;
}

VMKIT_DECL std::uint8_t examine_method(method& examined) {
    const java_class& holder = *examined.holder;
    const auto is = [&](std::string_view class_name, std::string_view name) {
        return holder.honors_vm_annotations && examined.name() == name && holder.name() == class_name;
    };
    const auto is_annotated = [&](std::string_view annotation) {
        if (!holder.honors_vm_annotations || examined.is_linker) return false;
        return holder.file->has_annotation(holder.file->methods[examined.index], annotation);
    };

    auto marks = static_cast<std::uint8_t>(method_mark::examined);
    const auto mark_if = [&](method_mark mark, bool applies) {
        if (applies) marks |= static_cast<std::uint8_t>(mark);
    };
    mark_if(method_mark::hidden,
            examined.is_linker || holder.is_hidden || is_annotated("Ljdk/internal/vm/annotation/Hidden;"));
    mark_if(method_mark::caller_sensitive, is_annotated("Ljdk/internal/reflect/CallerSensitive;"));
    mark_if(method_mark::reflection, is("java/lang/reflect/Method", "invoke") ||
                                         extends_library_class(holder, "jdk/internal/reflect/MethodAccessorImpl"));
    mark_if(method_mark::method_handle, examined.is_linker || is_annotated("Ljava/lang/invoke/LambdaForm$Compiled;"));
    mark_if(method_mark::privileged, is("java/security/AccessController", "executePrivileged"));

    examined.library_marks.store(marks, std::memory_order_relaxed);
    return marks;
}

}  // namespace vmkit::jdk
