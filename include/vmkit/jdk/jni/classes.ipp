#pragma once

#include <vmkit/classfile/names.hpp>
#include <vmkit/jdk/classes/class_queries.hpp>
#include <vmkit/jdk/jni/functions.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/objects/objects.hpp>

// Finding, defining and comparing classes.
namespace vmkit::jdk::jni {

/// The native method's class or, in JNI_OnLoad, the class that is loading the library. Null if there is neither.
inline const java_class* class_of_native_code(thread& self) {
    constexpr std::string_view library_loader = "jdk/internal/loader/NativeLibraries";
    const stack_walk top{self};
    if (!top) return nullptr;
    if (const java_class& holder = *top.running().holder; holder.name() != library_loader) return &holder;
    const object* const from = call_static(self, library_loader, "getFromClass", "()Ljava/lang/Class;").reference();
    return from != nullptr ? &class_of_mirror(self, from) : nullptr;
}

inline java_class& require_class_for_native_code(thread& self, std::string_view name) {
    if (const java_class* const user = class_of_native_code(self)) return require_class_for(self, *user, name);
    const value system =
        call_static(self, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
    return require_class(self, loader_of(self, system.reference()), name);
}

inline jclass find_class(JNIEnv* env, const char* given) {
    return enter<jclass>(env, [&](thread& self) {
        std::string_view name = given_class_name(self, given);
        if (name.ends_with(';')) name = classfile::class_name_of(name);  // Libraries pass descriptors too.
        if (!classfile::is_class_name(name)) throw_new(self, "java/lang/NoClassDefFoundError", given);

        java_class& found = require_class_for_native_code(self, name);
        if (!found.is_array()) initialize_class(self, found);
        return found.mirror();
    });
}

inline jclass define_from_bytes(JNIEnv* env, const char* name, jobject class_loader, const jbyte* bytes, jsize size) {
    return enter<jclass>(env, [&](thread& self) {
        const class_definition definition{
            .bytes = {reinterpret_cast<const std::uint8_t*>(bytes), static_cast<std::size_t>(size < 0 ? 0 : size)},
            .expected_name = name == nullptr ? "" : given_class_name(self, name)};
        return define_class(self, enrol_loader(self, target_of(class_loader)), definition);
    });
}

/// libjava also registers this as Class.getSuperclass.
inline jclass superclass_of(JNIEnv* env, jclass mirror) {
    return enter_vm<jclass>(env, [&](thread& self) {
        const java_class& type = class_of_handle(self, mirror);
        return type.is_interface() || type.super == nullptr ? nullptr : type.super->mirror();
    });
}

inline jboolean is_assignable(JNIEnv* env, jclass from, jclass to) {
    return enter_vm<jboolean>(env, [&](thread& self) {
        const java_class& source = class_of_handle(self, from);
        const java_class& target = class_of_handle(self, to);
        return source.is_primitive() || target.is_primitive() ? &source == &target : source.is_subtype_of(target);
    });
}

inline jobject module_object_of(JNIEnv* env, jclass handle) {
    return enter<jobject>(env, [&](thread& self) {
        const object* const mirror = target_of(handle);
        if (mirror == nullptr) throw_new(self, "java/lang/NullPointerException", "class is null");
        if (&class_of(mirror) != self.vm.core.class_class) {
            throw_new(self, "java/lang/IllegalArgumentException", "Invalid class");
        }
        return load_reference(self, mirror, fields_of(self).class_module);
    });
}

VMKIT_DECL void add_class_functions(function_table& table) {
    table.FindClass = find_class;
    table.DefineClass = define_from_bytes;
    table.GetSuperclass = superclass_of;
    table.IsAssignableFrom = is_assignable;
    table.GetModule = module_object_of;
}

}  // namespace vmkit::jdk::jni
