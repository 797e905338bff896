#pragma once

#include <limits>

#include <vmkit/jdk/jni/functions.hpp>
#include <vmkit/jdk/reflection/reflection.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

// Instances, their monitors, and direct buffers.
namespace vmkit::jdk::jni {

inline jboolean is_instance_of(JNIEnv* env, jobject candidate, jclass type) {
    return enter_vm<jboolean>(env, [&](thread& self) {
        return target_of(candidate) == nullptr || is_instance(target_of(candidate), class_of_handle(self, type));
    });
}

template <void Operation(thread&, object*)>
jint operate_monitor(JNIEnv* env, jobject target) {
    return enter_for_status(env, [&](thread& self) { Operation(self, require_non_null(self, target_of(target))); });
}

inline method& direct_buffer_constructor(thread& self) {
    std::atomic<method*>& known = library_of(self).direct_buffer_constructor;
    if (known == nullptr) {
        java_class& type = boot_class(self, "java/nio/DirectByteBuffer");
        initialize_class(self, type);
        known = type.declared_method("<init>", "(JI)V");
    }
    return *known;
}

inline jobject new_direct_buffer(JNIEnv* env, void* start, jlong capacity) {
    return enter<jobject>(env, [&](thread& self) {
        if (capacity < 0 || capacity > std::numeric_limits<jint>::max()) {
            throw_new(self, "java/lang/IllegalArgumentException",
                      formatted("A direct buffer cannot have the capacity {}", capacity));
        }
        method& constructor = direct_buffer_constructor(self);
        const rooted buffer{self, allocate_instance(self, *constructor.holder)};
        call(self, constructor, {buffer.get(), static_cast<jlong>(address_of(start)), static_cast<jint>(capacity)});
        return buffer.get();
    });
}

/// A field of java.nio.Buffer, or `otherwise` if this is no direct buffer.
template <class Type>
Type direct_buffer_field(JNIEnv* env, jobject buffer, std::uint32_t known_fields::* offset, Type otherwise) {
    return enter<Type>(env, [&](thread& self) {
        std::atomic<const java_class*>& direct = library_of(self).direct_buffer_interface;
        if (direct == nullptr) direct = &boot_class(self, "sun/nio/ch/DirectBuffer");
        const object* const instance = target_of(buffer);
        return is_instance(instance, *direct) ? instance->at<Type>(fields_of(self).*offset) : otherwise;
    });
}

VMKIT_DECL void add_object_functions(function_table& table) {
    table.AllocObject = [](JNIEnv* env, jclass type) {
        return enter<jobject>(env,
                              [&](thread& self) { return allocate_unconstructed(self, class_of_handle(self, type)); });
    };
    table.GetObjectClass = [](JNIEnv* env, jobject instance) {
        return enter_vm<jclass>(env, [&](thread&) { return class_of(target_of(instance)).mirror(); });
    };
    table.IsInstanceOf = is_instance_of;
    table.MonitorEnter = operate_monitor<enter_unscoped_monitor>;
    table.MonitorExit = operate_monitor<exit_unscoped_monitor>;

    table.NewDirectByteBuffer = new_direct_buffer;
    table.GetDirectBufferAddress = [](JNIEnv* env, jobject buffer) {
        return direct_buffer_field<void*>(env, buffer, &known_fields::buffer_address, nullptr);
    };
    table.GetDirectBufferCapacity = [](JNIEnv* env, jobject buffer) -> jlong {
        return direct_buffer_field<jint>(env, buffer, &known_fields::buffer_capacity, -1);
    };
}

}  // namespace vmkit::jdk::jni
