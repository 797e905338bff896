#pragma once

#include <algorithm>
#include <cstdlib>
#include <new>
#include <vector>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/classes/boot_class_path.hpp>
#include <vmkit/jdk/jvmti/agent_registry.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/process/platform_text.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

/// The functions of JVM TI that deal with classes and objects.
namespace vmkit::jdk::agents {

/// Runs `body(self)` in the VM. JVM TI reports by error codes, so no Java exception is left pending.
template <class Body>
jvmtiError in_vm(Body body) noexcept {
    thread* const self = thread::current();
    if (self == nullptr) return JVMTI_ERROR_UNATTACHED_THREAD;
    const running_scope running{*self};
    try {
        return body(*self);
    } catch (const std::bad_alloc&) {
        return JVMTI_ERROR_OUT_OF_MEMORY;
    } catch (...) {
        self->exception = nullptr;
        return JVMTI_ERROR_INTERNAL;
    }
}

inline jvmtiError list_classes(thread& self, jint* count, jclass** list, function_ref<bool(java_class&)> is_wanted) {
    std::vector<jclass> found;
    self.vm.classes->for_each_class([&](java_class& type) {
        if (!type.is_primitive() && is_wanted(type)) found.push_back(local_handle<jclass>(self, type.mirror()));
    });
    *count = static_cast<jint>(found.size());
    *list = static_cast<jclass*>(std::calloc(found.size() + 1, sizeof(jclass)));
    if (*list == nullptr) return JVMTI_ERROR_OUT_OF_MEMORY;
    std::ranges::copy(found, *list);
    return JVMTI_ERROR_NONE;
}

inline jvmtiError get_loaded_classes(jvmtiEnv*, jint* count, jclass** list) {
    return in_vm([&](thread& self) { return list_classes(self, count, list, [](java_class&) { return true; }); });
}

inline jvmtiError get_class_loader_classes(jvmtiEnv*, jobject class_loader, jint* count, jclass** list) {
    return in_vm([&](thread& self) {
        loader& initiating = enrol_loader(self, target_of(class_loader));
        return list_classes(self, count, list,
                            [&](java_class& type) { return find_loaded_class(initiating, type.name()) == &type; });
    });
}

inline jvmtiError get_named_module(jvmtiEnv*, jobject class_loader, const char* package_name, jobject* module) {
    return in_vm([&](thread& self) {
        const package* const home = enrol_loader(self, target_of(class_loader)).find_package(package_name);
        const bool is_named = home != nullptr && home->in_module->is_named();
        *module = is_named ? local_handle(self, home->in_module->java_object()) : nullptr;
        return JVMTI_ERROR_NONE;
    });
}

inline jvmtiError get_object_size(jvmtiEnv*, jobject measured, jlong* size) {
    if (measured == nullptr) return JVMTI_ERROR_INVALID_OBJECT;
    return in_vm([&](thread& self) {
        *size = static_cast<jlong>(self.heap.layout().size_of(target_of(measured), shape_of(target_of(measured))));
        return JVMTI_ERROR_NONE;
    });
}

inline jvmtiError is_modifiable_class(jvmtiEnv*, jclass, jboolean* answer) {
    *answer = JNI_FALSE;
    return JVMTI_ERROR_NONE;
}

/// An error code would reach Java with no message, whereas libinstrument lets a pending exception through.
inline jvmtiError retransform_classes(jvmtiEnv*, jint, const jclass*) {
    enter_vm<void>(env_of(*thread::current()), [](thread& self) {
        throw_new(self, "java/lang/UnsupportedOperationException",
                  "vmkit transforms a class only as it loads, and cannot retransform one");
    });
    return JVMTI_ERROR_NONE;
}

inline jvmtiError add_to_bootstrap_search(jvmtiEnv*, const char* path) {
    return in_vm([&](thread& self) {
        const safe_scope opening{self};
        library_of(self).boot_path->append(path);
        return JVMTI_ERROR_NONE;
    });
}

inline jvmtiError add_to_system_search(jvmtiEnv*, const char* path) {
    return in_vm([&](thread& self) {
        if (library_of(self).agents->phase != JVMTI_PHASE_LIVE) return JVMTI_ERROR_WRONG_PHASE;
        const rooted jar{self, new_platform_string(self, path)};
        object* const system_loader =
            call_static(self, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;").reference();
        method* const append =
            find_method(class_of(system_loader), "appendToClassPathForInstrumentation", "(Ljava/lang/String;)V");
        if (append == nullptr || append->is_static()) return JVMTI_ERROR_CLASS_LOADER_UNSUPPORTED;
        call(self, *append, {system_loader, jar.get()});
        return JVMTI_ERROR_NONE;
    });
}

}  // namespace vmkit::jdk::agents
