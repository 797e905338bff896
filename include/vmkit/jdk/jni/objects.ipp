#pragma once

#include <limits>

#include <vmkit/jdk/jni/functions.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/class_loading.hpp>
#include <vmkit/runtime/monitors.hpp>
#include <vmkit/runtime/objects.hpp>

// Instances, their monitors, and direct buffers.
namespace vmkit::jdk::jni {

VMKIT_DECL object* instantiate(thread& self, java_class& type) {
    if (type.is_primitive() || type.is_array() || type.is_abstract() || type.is_interface()) {
        throw_new(self, "java/lang/InstantiationException", type.external_name());
    }
    if (&type == self.vm.core.class_class) throw_new(self, "java/lang/IllegalAccessException", type.external_name());
    if (!type.is_initialized()) initialize_class(self, type);
    return allocate_instance(self, type);
}

inline jboolean is_instance_of(JNIEnv* env, jobject candidate, jclass type) {
    return enter_vm<jboolean>(env, [&](thread& self) {
        return target_of(candidate) == nullptr || is_instance(target_of(candidate), class_of_handle(self, type));
    });
}

template <void Operation(thread&, object*)>
jint operate_monitor(JNIEnv* env, jobject target) {
    return enter_for_status(env, [&](thread& self) { Operation(self, require_non_null(self, target_of(target))); });
}

inline jobject new_direct_buffer(JNIEnv* env, void* start, jlong capacity) {
    return enter<jobject>(env, [&](thread& self) {
        if (capacity < 0 || capacity > std::numeric_limits<jint>::max()) {
            throw_new(self, "java/lang/IllegalArgumentException",
                      concat("A direct buffer cannot have the capacity ", capacity));
        }
        return construct(self, "java/nio/DirectByteBuffer", "(JI)V",
                         {static_cast<jlong>(address_of(start)), static_cast<jint>(capacity)});
    });
}

/// A field of java.nio.Buffer, or `otherwise` if this is no direct buffer.
template <class Type>
Type direct_buffer_field(JNIEnv* env, jobject buffer, std::string_view name, Type otherwise) {
    return enter<Type>(env, [&](thread& self) {
        const java_class& direct = boot_class(self, "sun/nio/ch/DirectBuffer");
        const object* const instance = target_of(buffer);
        return is_instance(instance, direct) ? get_field(self, instance, name).template as<Type>() : otherwise;
    });
}

VMKIT_DECL void add_object_functions(function_table& table) {
    table.AllocObject = [](JNIEnv* env, jclass type) {
        return enter<jobject>(env, [&](thread& self) { return instantiate(self, class_of_handle(self, type)); });
    };
    table.GetObjectClass = [](JNIEnv* env, jobject instance) {
        return enter_vm<jclass>(env, [&](thread&) { return class_of(target_of(instance)).mirror(); });
    };
    table.IsInstanceOf = is_instance_of;
    table.MonitorEnter = operate_monitor<enter_unscoped_monitor>;
    table.MonitorExit = operate_monitor<exit_monitor>;

    table.NewDirectByteBuffer = new_direct_buffer;
    table.GetDirectBufferAddress = [](JNIEnv* env, jobject buffer) {
        return direct_buffer_field<void*>(env, buffer, "address", nullptr);
    };
    table.GetDirectBufferCapacity = [](JNIEnv* env, jobject buffer) -> jlong {
        return direct_buffer_field<jint>(env, buffer, "capacity", -1);
    };
}

}  // namespace vmkit::jdk::jni
