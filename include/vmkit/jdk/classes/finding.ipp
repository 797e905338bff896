#pragma once

#include <algorithm>
#include <string>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/classes/class_queries.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/events/listeners.hpp>

// Classes by name. Names in C strings have slashes.
namespace vmkit::jdk {

namespace finding {

inline object* mirror_or_null(const java_class* type) { return type != nullptr ? type->mirror() : nullptr; }

}  // namespace finding

VMKIT_JVM_ENTRY jclass JVM_FindPrimitiveClass(JNIEnv* env, const char* name) {
    return enter_vm<jclass>(env, [&](thread& self) {
        for (const java_class* primitive : self.vm.core.primitives) {
            if (primitive != nullptr && primitive->name() == name) return primitive->mirror();
        }
        throw_new(self, "java/lang/ClassNotFoundException", name);
    });
}

VMKIT_JVM_ENTRY jclass JVM_FindClassFromBootLoader(JNIEnv* env, const char* name) {
    if (name == nullptr) return nullptr;
    return enter_vm<jclass>(env, [&](thread& self) { return finding::mirror_or_null(find_boot_class(self, name)); });
}

VMKIT_JVM_ENTRY jclass JVM_FindClassFromCaller(JNIEnv* env, const char* name, jboolean initializes,
                                               jobject class_loader, jclass caller) {
    return enter_vm<jclass>(env, [&](thread& self) {
        if (name == nullptr) throw_new(self, "java/lang/ClassNotFoundException");
        loader& initiating = enrol_loader(self, target_of(class_loader));
        java_class& found = load_class(self, initiating, name);
        if (caller != nullptr) {
            library17& jdk = library_of(self);
            jdk.check_package_access(self, initiating, found,
                                     jdk.protection_domain_of(self, class_of_handle(self, caller)));
        }
        if (initializes) initialize_class(self, found);
        return found.mirror();
    });
}

VMKIT_JVM_ENTRY jclass JVM_FindClassFromClass(JNIEnv* env, const char* given, jboolean initializes, jclass from) {
    return enter_vm<jclass>(env, [&](thread& self) {
        const std::string_view name = given_class_name(self, given);
        java_class& user = from != nullptr ? class_of_handle(self, from) : *self.vm.core.object_class;
        // No loader knows a hidden class.
        java_class& found = user.name() == name ? user : require_class_for(self, user, name);
        if (initializes) initialize_class(self, found);
        return found.mirror();
    });
}

VMKIT_JVM_ENTRY jclass JVM_FindLoadedClass(JNIEnv* env, jobject class_loader, jstring dotted_name) {
    if (dotted_name == nullptr) return nullptr;
    return enter_vm<jclass>(env, [&](thread& self) {
        std::string name = text_of(self, target_of(dotted_name));
        std::replace(name.begin(), name.end(), '.', '/');
        loader& asked = enrol_loader(self, target_of(class_loader));
        // Delegation is Java code, but each loader starts its turn with this question.
        events::announce(self.vm, [&] { return events::class_request{{name}, events::name_of(asked)}; });
        return finding::mirror_or_null(find_loaded_class(asked, name));
    });
}

}  // namespace vmkit::jdk
