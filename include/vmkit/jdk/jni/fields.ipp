#pragma once

#include <atomic>

#include <vmkit/jdk/jni/functions.hpp>
#include <vmkit/runtime/objects/objects.hpp>

// Get<Type>Field and Set<Type>Field, static or not.
namespace vmkit::jdk::jni {

/// A static field lies in the mirror of the class that declares it, which may be a supertype of the one passed.
template <class Subject>
object* holder_of(Subject subject, const field& accessed) {
    return std::is_same_v<Subject, jclass> ? accessed.holder->mirror() : target_of(subject);
}

template <class Type, class Subject>
Type read_field(JNIEnv* env, Subject subject, jfieldID id) {
    thread& self = thread_of(env);
    const running_scope running{self};
    const field& accessed = field_of(id);
    const object* const holder = holder_of(subject, accessed);
    if constexpr (std::is_same_v<Type, jobject>) {
        return local_handle(self, load_reference(self, holder, accessed.offset));
    } else {
        return std::atomic_ref{holder->at<Type>(accessed.offset)}.load(std::memory_order_acquire);
    }
}

template <class Type, class Subject>
void write_field(JNIEnv* env, Subject subject, jfieldID id, Type stored) {
    thread& self = thread_of(env);
    const running_scope running{self};
    const field& accessed = field_of(id);
    object* const holder = holder_of(subject, accessed);
    if constexpr (std::is_same_v<Type, jobject>) {
        store_reference(self, holder, accessed.offset, target_of(stored));
    } else {
        if constexpr (std::is_same_v<Type, jboolean>) stored &= 1;
        std::atomic_ref{holder->at<Type>(accessed.offset)}.store(stored, std::memory_order_release);
    }
    if (accessed.is_volatile()) std::atomic_thread_fence(std::memory_order_seq_cst);
}

VMKIT_DECL void add_field_functions(function_table& t) {
    const auto install = [](auto& get, auto& set, auto& get_static, auto& set_static) {
        get = read_field;
        set = write_field;
        get_static = read_field;
        set_static = write_field;
    };
    install(t.GetObjectField, t.SetObjectField, t.GetStaticObjectField, t.SetStaticObjectField);
    install(t.GetBooleanField, t.SetBooleanField, t.GetStaticBooleanField, t.SetStaticBooleanField);
    install(t.GetByteField, t.SetByteField, t.GetStaticByteField, t.SetStaticByteField);
    install(t.GetCharField, t.SetCharField, t.GetStaticCharField, t.SetStaticCharField);
    install(t.GetShortField, t.SetShortField, t.GetStaticShortField, t.SetStaticShortField);
    install(t.GetIntField, t.SetIntField, t.GetStaticIntField, t.SetStaticIntField);
    install(t.GetLongField, t.SetLongField, t.GetStaticLongField, t.SetStaticLongField);
    install(t.GetFloatField, t.SetFloatField, t.GetStaticFloatField, t.SetStaticFloatField);
    install(t.GetDoubleField, t.SetDoubleField, t.GetStaticDoubleField, t.SetStaticDoubleField);
}

}  // namespace vmkit::jdk::jni
