#pragma once

#include <vmkit/classfile/names.hpp>
#include <vmkit/jdk/jni/functions.hpp>
#include <vmkit/jdk/reflection/reflection.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>

// Method and field IDs, and the registering of native methods.
namespace vmkit::jdk::jni {

inline java_class& initialized_class(thread& self, java_class& type) {
    if (!type.is_primitive() && !type.is_array()) initialize_class(self, type);
    return type;
}

inline bool has_method_named(const java_class* type, std::string_view name) {
    for (; type != nullptr; type = type->super) {
        for (const method& declared : type->methods) {
            if (declared.name() == name) return true;
        }
    }
    return false;
}

template <bool IsStatic>
jmethodID find_method_id(JNIEnv* env, jclass mirror, const char* given_name, const char* descriptor) {
    return enter<jmethodID>(env, [&](thread& self) {
        const java_class& type = initialized_class(self, class_of_handle(self, mirror));
        const std::string_view name = given_name == nullptr ? "<init>" : given_name;
        const bool is_inherited = !name.starts_with('<') && !type.is_primitive();
        method* const found =
            is_inherited ? find_method(type, name, descriptor) : type.declared_method(name, descriptor);
        if (found != nullptr && found->is_static() == IsStatic) return id_of(*found);

        if (!has_method_named(&type, name)) throw_new(self, "java/lang/NoSuchMethodError", name);
        const std::string holder = type.is_array() ? std::string{type.name()} : formatted("L{};", type.name());
        throw_new(self, "java/lang/NoSuchMethodError",
                  formatted("{}{}.{}{}", IsStatic ? "static " : "", holder, name, descriptor));
    });
}

inline jfieldID find_instance_field_id(JNIEnv* env, jclass mirror, const char* name, const char* descriptor) {
    return enter<jfieldID>(env, [&](thread& self) {
        const java_class& type = initialized_class(self, class_of_handle(self, mirror));
        for (const java_class* searched = &type; searched != nullptr; searched = searched->super) {
            field* const found = searched->declared_field(name, descriptor);
            if (found != nullptr && !found->is_static()) return id_of(*found);
        }
        throw_new(self, "java/lang/NoSuchFieldError", formatted("{}.{} {}", type.external_name(), name, descriptor));
    });
}

inline jfieldID find_static_field_id(JNIEnv* env, jclass mirror, const char* name, const char* descriptor) {
    return enter<jfieldID>(env, [&](thread& self) {
        field* found = find_field(initialized_class(self, class_of_handle(self, mirror)), name, descriptor);
        while (found != nullptr && !found->is_static()) found = find_inherited_field(*found->holder, name, descriptor);
        if (found == nullptr) throw_new(self, "java/lang/NoSuchFieldError", name);
        prepare_constant_field(self, *found);  // Initialising a class does not initialise its interfaces.
        return id_of(*found);
    });
}

template <class Id, auto MemberOf>
Id id_of_reflected(JNIEnv* env, jobject reflected) {
    return enter<Id>(env, [&](thread& self) {
        auto& found = MemberOf(self, target_of(reflected));
        initialize_class(self, *found.holder);
        return id_of(found);
    });
}

inline void register_native(thread& self, const java_class& type, const JNINativeMethod& binding) {
    method* const found = find_method(type, binding.name, binding.signature);
    if (found != nullptr && found->is_native()) {
        found->native_function.store(binding.fnPtr, std::memory_order_release);
        return;
    }
    const std::string described = classfile::check_method_descriptor(binding.signature)
                                      ? classfile::external_method_name(type.name(), binding.name, binding.signature)
                                      : formatted("{}.{}{}", type.external_name(), binding.name, binding.signature);
    throw_new(self, "java/lang/NoSuchMethodError",
              formatted("Method '{}{}", described,
                        found ? "' is not declared as native" : "' name or signature does not match"));
}

inline jint register_natives(JNIEnv* env, jclass mirror, const JNINativeMethod* bindings, jint count) {
    return enter_for_status(env, [&](thread& self) {
        for (jint index = 0; index < count; ++index)
            register_native(self, class_of_handle(self, mirror), bindings[index]);
    });
}

inline jint unregister_natives(JNIEnv* env, jclass mirror) {
    return enter_for_status(env, [&](thread& self) {
        for (method& declared : class_of_handle(self, mirror).methods) {
            if (declared.is_native()) declared.native_function.store(nullptr, std::memory_order_release);
        }
    });
}

VMKIT_DECL void add_member_functions(function_table& table) {
    table.GetMethodID = find_method_id<false>;
    table.GetStaticMethodID = find_method_id<true>;
    table.GetFieldID = find_instance_field_id;
    table.GetStaticFieldID = find_static_field_id;

    table.FromReflectedMethod = id_of_reflected<jmethodID, method_of_reflected>;
    table.FromReflectedField = id_of_reflected<jfieldID, field_of_reflected>;
    table.ToReflectedMethod = [](JNIEnv* env, jclass, jmethodID id, jboolean) {
        return enter<jobject>(env, [&](thread& self) { return reflect_method(self, method_of(id)); });
    };
    table.ToReflectedField = [](JNIEnv* env, jclass, jfieldID id, jboolean) {
        return enter<jobject>(env, [&](thread& self) { return reflect_field(self, field_of(id)); });
    };

    table.RegisterNatives = register_natives;
    table.UnregisterNatives = unregister_natives;
}

}  // namespace vmkit::jdk::jni
