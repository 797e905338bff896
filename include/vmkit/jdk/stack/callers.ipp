#pragma once

#include <vector>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/stack/method_marks.hpp>
#include <vmkit/jdk/stack/stack_traces.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

// Who is calling: the questions behind caller-sensitive methods, serialization and the security manager.
namespace vmkit::jdk {

namespace callers {

/// An array of what `element_for` gives for each class. It must not collect.
template <class ElementFor>
object* array_for_classes(thread& self, java_class& element_type, const std::vector<java_class*>& classes,
                          ElementFor element_for) {
    const java_class& array_class = array_class_of(self, element_type);
    object* const array = allocate_array(self, array_class, static_cast<std::int32_t>(classes.size()));
    for (std::size_t index = 0; index != classes.size(); ++index) {
        store_element(self, array, index, element_for(*classes[index]));
    }
    return array;
}

/// The stack down to the newest privileged action.
struct access_stack {
    explicit access_stack(thread& self) : privileged_context{self} {
        const object* previous_domain = nullptr;
        for (stack_walk walk{self}; walk && !is_privileged; ++walk) {
            java_class* acting = walk.running().holder;
            if (has_mark(walk.running(), method_mark::privileged)) {
                is_privileged = true;
                privileged_context = walk.argument(1).reference();
                if (const object* caller = walk.argument(2).reference()) acting = &class_of_mirror(self, caller);
            }
            const object* const domain = library_of(self).protection_domain_of(self, *acting);
            if (domain == nullptr || domain == previous_domain) continue;
            previous_domain = domain;
            classes_with_domains.push_back(acting);
        }
    }

    std::vector<java_class*> classes_with_domains;
    bool is_privileged = false;
    rooted privileged_context;
};

inline object* access_control_context(thread& self) {
    const access_stack stack{self};
    rooted domains{self};
    if (!stack.classes_with_domains.empty()) {
        domains = array_for_classes(
            self, boot_class(self, "java/security/ProtectionDomain"), stack.classes_with_domains,
            [&](const java_class& type) { return library_of(self).protection_domain_of(self, type); });
    } else if (stack.is_privileged && stack.privileged_context.get() == nullptr) {
        return nullptr;
    }
    java_class& context_class = boot_class(self, "java/security/AccessControlContext");
    initialize_class(self, context_class);
    object* const context = allocate_instance(self, context_class);
    set_field(self, context, "context", domains);
    set_field(self, context, "privilegedContext", stack.privileged_context);
    set_field(self, context, "isPrivileged", std::int32_t{stack.is_privileged});
    set_field(self, context, "isAuthorized", 1);
    return context;
}

}  // namespace callers

VMKIT_DECL java_class* caller_class(thread& self) {
    stack_walk walk{self};
    if (walk) ++walk;
    if (!walk) return nullptr;
    if (!has_mark(walk.running(), method_mark::caller_sensitive)) {
        throw_new(self, "java/lang/InternalError", "CallerSensitive annotation expected at frame 1");
    }
    while (++walk) {
        if (!is_go_between(walk.running())) return walk.running().holder;
    }
    return nullptr;
}

VMKIT_JVM_ENTRY jclass JVM_GetCallerClass(JNIEnv* env) {
    return enter_vm<jclass>(env, [](thread& self) {
        const java_class* const caller = caller_class(self);
        return caller == nullptr ? nullptr : caller->mirror();
    });
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetClassContext(JNIEnv* env) {
    return enter_vm<jobjectArray>(env, [](thread& self) {
        std::vector<java_class*> classes;
        for (stack_walk walk{self}; walk; ++walk) {
            method& running = walk.running();
            if (!running.is_native() && !is_go_between(running)) classes.push_back(running.holder);
        }
        return callers::array_for_classes(self, *self.vm.core.class_class, classes,
                                          [](const java_class& type) { return type.mirror(); });
    });
}

VMKIT_JVM_ENTRY jobject JVM_LatestUserDefinedLoader(JNIEnv* env) {
    return enter_vm<jobject>(env, [](thread& self) -> object* {
        for (stack_walk walk{self}; walk; ++walk) {
            const java_class& holder = *walk.running().holder;
            object* const defining = loader_object_of(self, holder);
            if (defining == nullptr || extends_library_class(holder, "jdk/internal/reflect/MagicAccessorImpl"))
                continue;
            if (class_of(defining).name() != "jdk/internal/loader/ClassLoaders$PlatformClassLoader") return defining;
        }
        return nullptr;
    });
}

VMKIT_JVM_ENTRY jobject JVM_GetStackAccessControlContext(JNIEnv* env, jclass) {
    return enter_vm<jobject>(env, callers::access_control_context);
}

VMKIT_JVM_ENTRY jobject JVM_GetInheritedAccessControlContext(JNIEnv* env, jclass) {
    return enter_vm<jobject>(env, [](thread& self) {
        return get_field(self, self.java_thread, "inheritedAccessControlContext").reference();
    });
}

}  // namespace vmkit::jdk
