#pragma once

#include <chrono>

#include <vmkit/jdk/classes/class_queries.hpp>
#include <vmkit/jdk/intrinsics/bodies/adapter.hpp>
#include <vmkit/jdk/intrinsics/bodies/raw_memory.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/primitive.hpp>
#include <vmkit/jdk/reflection/arrays.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/objects/identity_hash.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/support/tearing.hpp>

namespace vmkit::jdk {

namespace leaves::objects {

// Identity and locks.

inline int32_t hash_or_zero(thread& self, object* target) {
    return target == nullptr ? 0 : identity_hash(self, target);
}

inline std::optional<int32_t> hash(thread& self, object* target) {
    if (target == nullptr) return 0;
    const int32_t found = try_identity_hash(self, target);
    if (found == 0) return std::nullopt;
    return found;
}

inline std::optional<bool> holds_lock(thread& self, object* target) {
    if (target == nullptr) return std::nullopt;
    return holds_monitor(self, target);
}

// Classes.

inline bool has_instance(thread& self, object* type, object* candidate) {
    return is_instance(candidate, class_of_mirror(self, type));
}

inline std::optional<bool> is_assignable_from(thread& self, object* target, object* source) {
    if (source == nullptr) return std::nullopt;
    const java_class& type = class_of_mirror(self, target);
    const java_class& other = class_of_mirror(self, source);
    return type.is_primitive() || other.is_primitive() ? &type == &other : other.is_subtype_of(type);
}

inline bool is_array(thread& self, object* type) { return class_of_mirror(self, type).is_array(); }
inline bool is_interface(thread& self, object* type) { return class_of_mirror(self, type).is_interface(); }
inline bool is_primitive(thread& self, object* type) { return class_of_mirror(self, type).is_primitive(); }
inline bool is_hidden(thread& self, object* type) { return class_of_mirror(self, type).is_hidden; }
inline int32_t modifiers(thread& self, object* type) { return modifiers_of(class_of_mirror(self, type)); }
inline int32_t access_flags(thread& self, object* type) { return class_of_mirror(self, type).flags; }

inline object* superclass(thread& self, object* mirror) {
    const java_class& type = class_of_mirror(self, mirror);
    return type.is_interface() || type.super == nullptr ? nullptr : type.super->mirror();
}

// References.

inline std::optional<int32_t> array_length(thread& self, object* candidate) {
    if (candidate == nullptr || !shape_of(candidate).is_array()) return std::nullopt;
    return length_of(self, candidate);
}

inline bool refers_to(thread& self, object* reference, object* candidate) {
    return self.heap.peek_reference(reference, fields_of(self).reference_referent) == candidate;
}

inline object* exchange(thread& self, object* /*unsafe*/, object* holder, std::size_t offset, object* expected,
                        object* desired) {
    return self.heap.compare_exchange_reference(self, holder, offset, expected, desired);
}

inline bool set_if(thread& self, object* unsafe, object* holder, std::size_t offset, object* expected,
                   object* desired) {
    return exchange(self, unsafe, holder, offset, expected, desired) == expected;
}

// The machine. Java has checked the size.

inline done set_memory(thread&, object* /*unsafe*/, object* base, int64_t offset, std::size_t size, int32_t filler) {
    fill_without_tearing(address_of(raw_address(base, offset)), size, static_cast<std::uint8_t>(filler));
    return {};
}

template <class Clock, class Unit>
int64_t now(thread&) {
    return std::chrono::floor<Unit>(Clock::now().time_since_epoch()).count();
}

constexpr std::string_view class_class = "java/lang/Class";
constexpr std::string_view system_class = "java/lang/System";
constexpr std::string_view unsafe_class = "jdk/internal/misc/Unsafe";
using enum leaf_function::footprint;
using enum instruction_set;
using namespace std::chrono;

inline constexpr substitution table[] = {
    everywhere<hash, nothing, sse2, as_builtin<hash_or_zero>>("java/lang/Object", "hashCode", ""),
    everywhere<hash, nothing, sse2, as_builtin<hash_or_zero>>(system_class, "identityHashCode", ""),
    everywhere<holds_lock, reads>("java/lang/Thread", "holdsLock", ""),
    everywhere<has_instance, nothing>(class_class, "isInstance", ""),
    everywhere<is_assignable_from, nothing>(class_class, "isAssignableFrom", ""),
    everywhere<is_array, nothing>(class_class, "isArray", ""),
    everywhere<is_interface, nothing>(class_class, "isInterface", ""),
    everywhere<is_primitive, nothing>(class_class, "isPrimitive", ""),
    everywhere<is_hidden, nothing>(class_class, "isHidden", ""),
    everywhere<modifiers, nothing>(class_class, "getModifiers", ""),
    everywhere<superclass, nothing>(class_class, "getSuperclass", ""),
    everywhere<access_flags, nothing>("jdk/internal/reflect/Reflection", "getClassAccessFlags", ""),
    everywhere<array_length, nothing, sse2, as_builtin<checked_array_length>>("java/lang/reflect/Array", "getLength",
                                                                              ""),
    everywhere<refers_to, reads>("java/lang/ref/Reference", "refersTo0", ""),
    everywhere<refers_to, reads>("java/lang/ref/PhantomReference", "refersTo0", ""),
    everywhere<set_if, writes_anything>(unsafe_class, "compareAndSetReference", ""),
    everywhere<exchange, writes_anything>(unsafe_class, "compareAndExchangeReference", ""),
    everywhere<set_memory, writes_anything>(unsafe_class, "setMemory0", ""),
    everywhere<now<steady_clock, nanoseconds>, nothing>(system_class, "nanoTime", ""),
    everywhere<now<system_clock, milliseconds>, nothing>(system_class, "currentTimeMillis", ""),
};

}  // namespace leaves::objects

VMKIT_DECL std::span<const substitution> object_primitives() { return leaves::objects::table; }

VMKIT_JVM_ENTRY jint JVM_IHashCode(JNIEnv* env, jobject target) {
    return enter_vm<jint>(env, [&](thread& self) { return leaves::objects::hash_or_zero(self, target_of(target)); });
}

}  // namespace vmkit::jdk
