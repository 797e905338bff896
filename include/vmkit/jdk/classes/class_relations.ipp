#pragma once

#include <vector>

#include <vmkit/jdk/classes/class_queries.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/runtime/classes/linking/access.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

// Inner classes, nests and sealed classes.
namespace vmkit::jdk {

namespace class_relations {

inline bool is_member_row_of(const java_class& outer, const classfile::inner_class& row) {
    return row.inner_class_index != 0 && row.outer_class_index != 0 &&
           class_name_at(outer, row.outer_class_index) == outer.name();
}

inline void check_lists_member(thread& self, java_class& outer, const java_class& inner) {
    if (outer.file != nullptr) {
        for (const classfile::inner_class row : outer.file->inner_classes()) {
            if (!is_member_row_of(outer, row) || class_name_at(outer, row.inner_class_index) != inner.name()) continue;
            if (&resolve_class(self, outer, row.inner_class_index) == &inner) return;
        }
    }
    throw_new(self, "java/lang/IncompatibleClassChangeError",
              formatted("{} and {} disagree on InnerClasses attribute", outer.external_name(), inner.external_name()));
}

/// Leaves out arrays, and the classes that cannot be resolved.
inline std::vector<java_class*> resolvable_classes(thread& self, java_class& user, classfile::index_table indexes) {
    std::vector<java_class*> found;
    for (const std::uint16_t index : indexes) {
        try {
            java_class& listed = resolve_class(self, user, index);
            if (!listed.is_array()) found.push_back(&listed);
        } catch (const java_exception&) {
            if (exception_is(self, "java/lang/VirtualMachineError")) throw;
            take_exception(self);
        }
    }
    return found;
}

}  // namespace class_relations

VMKIT_JVM_ENTRY jstring JVM_GetSimpleBinaryName(JNIEnv* env, jclass mirror) {
    return ask_class<jstring>(env, mirror, [](thread& self, java_class& type) {
        const std::optional<classfile::inner_class> row = own_inner_class_row(type);
        return row && row->name_index != 0 ? intern(self, type.file->pool.utf8(row->name_index)) : nullptr;
    });
}

VMKIT_JVM_ENTRY jclass JVM_GetDeclaringClass(JNIEnv* env, jclass mirror) {
    return ask_class<jclass>(env, mirror, [](thread& self, java_class& type) -> object* {
        const std::optional<classfile::inner_class> row = own_inner_class_row(type);
        if (!row || row->outer_class_index == 0) return nullptr;
        java_class& outer = resolve_class(self, type, row->outer_class_index);
        class_relations::check_lists_member(self, outer, type);
        return outer.mirror();
    });
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetDeclaredClasses(JNIEnv* env, jclass mirror) {
    return ask_class<jobjectArray>(env, mirror, [](thread& self, java_class& type) {
        std::vector<java_class*> members;
        if (type.file == nullptr) return new_class_array(self, members);
        for (const classfile::inner_class row : type.file->inner_classes()) {
            if (!class_relations::is_member_row_of(type, row)) continue;
            members.push_back(&resolve_class(self, type, row.inner_class_index));
        }
        return new_class_array(self, members);
    });
}

/// The class, and the method's name and descriptor unless an initialiser encloses this one.
VMKIT_JVM_ENTRY jobjectArray JVM_GetEnclosingMethodInfo(JNIEnv* env, jclass mirror) {
    return ask_class<jobjectArray>(env, mirror, [](thread& self, java_class& type) -> object* {
        const auto enclosing = type.file != nullptr ? type.file->enclosing_method() : std::nullopt;
        if (!enclosing) return nullptr;
        const rooted info{self, allocate_array(self, *self.vm.core.object_array_class, 3)};
        const auto put = [&](std::size_t index, object* element) { store_element(self, info, index, element); };
        put(0, resolve_class(self, type, enclosing->class_index).mirror());
        if (enclosing->name_and_type_index != 0) {
            const auto [name, descriptor] = type.file->pool.name_and_type(enclosing->name_and_type_index);
            put(1, intern(self, name));
            put(2, new_string(self, descriptor));
        }
        return info;
    });
}

VMKIT_JVM_ENTRY jboolean JVM_AreNestMates(JNIEnv* env, jclass mirror, jclass other) {
    return ask_class<jboolean>(env, mirror, [&](thread& self, java_class& type) {
        return are_nestmates(self, type, class_of_handle(self, other));
    });
}

VMKIT_JVM_ENTRY jclass JVM_GetNestHost(JNIEnv* env, jclass mirror) {
    return ask_class<jclass>(env, mirror,
                             [](thread& self, java_class& type) { return nest_host_of(self, type).mirror(); });
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetNestMembers(JNIEnv* env, jclass mirror) {
    return ask_class<jobjectArray>(env, mirror, [](thread& self, java_class& type) {
        java_class& host = nest_host_of(self, type);
        std::vector<java_class*> members{&host};
        if (host.file == nullptr || host.is_hidden) return new_class_array(self, members);
        for (java_class* listed : class_relations::resolvable_classes(self, host, host.file->nest_members())) {
            if (&nest_host_of(self, *listed) == &host) members.push_back(listed);
        }
        return new_class_array(self, members);
    });
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetPermittedSubclasses(JNIEnv* env, jclass mirror) {
    return ask_class<jobjectArray>(env, mirror, [](thread& self, java_class& type) {
        const auto permitted = type.file != nullptr ? type.file->permitted_subclasses() : std::nullopt;
        return permitted ? new_class_array(self, class_relations::resolvable_classes(self, type, *permitted)) : nullptr;
    });
}

}  // namespace vmkit::jdk
