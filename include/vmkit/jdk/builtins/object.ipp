#pragma once

#include <chrono>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/builtins/adapter.hpp>
#include <vmkit/jdk/builtins/array_copy.hpp>
#include <vmkit/jdk/reflection/arrays.hpp>
#include <vmkit/jdk/stack_traces.hpp>
#include <vmkit/runtime/monitors.hpp>
#include <vmkit/runtime/rooted.hpp>

namespace vmkit::jdk {

namespace object_natives {

inline std::int32_t hash_or_zero(thread& self, object* target) {
    return target == nullptr ? 0 : identity_hash(self, target);
}

inline object* clone(thread& self, object* original) {
    const java_class& type = class_of(original);
    if (!type.is_array() && (type.is_reference() || !type.is_subtype_of(*self.vm.core.cloneable_class))) {
        throw_new(self, "java/lang/CloneNotSupportedException", type.external_name());
    }
    const rooted copy{self, copy_object(self, original)};
    if (type.has_finalizer) library_of(self).register_finalizer(self, copy);
    return copy;
}

inline void wait(thread& self, object* target, std::int64_t milliseconds) {
    if (milliseconds < 0) throw_new(self, "java/lang/IllegalArgumentException", "timeout value is negative");
    wait_on(self, target, milliseconds);
}

template <class Clock, class Unit>
std::int64_t now(thread&) {
    return std::chrono::floor<Unit>(Clock::now().time_since_epoch()).count();
}

inline bool has_instance(thread&, java_class& type, object* candidate) { return is_instance(candidate, type); }

inline bool is_assignable_from(thread&, java_class& type, java_class& other) {
    if (type.is_primitive() || other.is_primitive()) return &type == &other;
    return other.is_subtype_of(type);
}

inline bool is_array(thread&, java_class& type) { return type.is_array(); }
inline bool is_interface(thread&, java_class& type) { return type.is_interface(); }
inline bool is_primitive(thread&, java_class& type) { return type.is_primitive(); }

inline object* superclass(thread&, java_class& type) {
    return type.is_interface() || type.super == nullptr ? nullptr : type.super->mirror();
}

inline object* caller(thread& self) {
    const java_class* found = caller_class(self);
    return found == nullptr ? nullptr : found->mirror();
}

inline bool refers_to(thread& self, object* reference, object* candidate) {
    return load_reference(self, reference, fields_of(self).reference_referent) == candidate;
}

}  // namespace object_natives

VMKIT_DECL std::span<const substitution> object_builtins() {
    using namespace object_natives;
    using namespace std::chrono;
    static constexpr substitution table[] = {
        {"java/lang/Object", "hashCode", "", as_builtin<identity_hash>},
        {"java/lang/Object", "clone", "", as_builtin<object_natives::clone>},
        {"java/lang/Object", "notify", "", as_builtin<notify_one>},
        {"java/lang/Object", "notifyAll", "", as_builtin<notify_all>},
        {"java/lang/Object", "wait", "(J)V", as_builtin<object_natives::wait>},
        {"java/lang/System", "arraycopy", "", as_builtin<copy_array>},
        {"java/lang/System", "identityHashCode", "", as_builtin<hash_or_zero>},
        {"java/lang/System", "nanoTime", "", as_builtin<now<steady_clock, nanoseconds>>},
        {"java/lang/System", "currentTimeMillis", "", as_builtin<now<system_clock, milliseconds>>},
        {"java/lang/Class", "isInstance", "", as_builtin<has_instance>},
        {"java/lang/Class", "isAssignableFrom", "", as_builtin<is_assignable_from>},
        {"java/lang/Class", "isArray", "", as_builtin<object_natives::is_array>},
        {"java/lang/Class", "isInterface", "", as_builtin<object_natives::is_interface>},
        {"java/lang/Class", "isPrimitive", "", as_builtin<object_natives::is_primitive>},
        {"java/lang/Class", "getSuperclass", "", as_builtin<superclass>},
        {"java/lang/ref/Reference", "refersTo0", "", as_builtin<refers_to>},
        {"java/lang/ref/PhantomReference", "refersTo0", "", as_builtin<refers_to>},
        {"java/lang/reflect/Array", "newArray", "", as_builtin<new_array_of>},
        {"java/lang/reflect/Array", "getLength", "", as_builtin<checked_array_length>},
        {"jdk/internal/reflect/Reflection", "getCallerClass", "", as_builtin<caller>},
    };
    return table;
}

VMKIT_JVM_ENTRY jint JVM_IHashCode(JNIEnv* env, jobject target) {
    return enter_vm<jint>(env, [&](thread& self) { return object_natives::hash_or_zero(self, target_of(target)); });
}

}  // namespace vmkit::jdk
