#pragma once

#include <jni.h>

#include <cstdlib>
#include <type_traits>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/lang/exception_aside.hpp>

/// What the files that make up the JNI function table share. A family of functions is one template, whose arguments
/// are deduced from the type of the slot that it is assigned to.
namespace vmkit::jdk::jni {

using function_table = JNINativeInterface_;

void add_array_functions(function_table& table);
void add_call_functions(function_table& table);
void add_class_functions(function_table& table);
void add_critical_functions(function_table& table);
void add_exception_functions(function_table& table);
void add_field_functions(function_table& table);
void add_member_functions(function_table& table);
void add_object_functions(function_table& table);
void add_reference_functions(function_table& table);
void add_string_functions(function_table& table);

/// `enter_vm` for a function that may run Java code, which even throwing does. A pending exception survives it.
template <class Result, class Body>
Result enter(JNIEnv* env, Body body) {
    return enter_vm<Result>(env, [&](thread& self) {
        const exception_aside aside{self};
        return body(self);
    });
}

/// `enter` for a function that reports JNI_OK or JNI_ERR.
template <class Body>
jint enter_for_status(JNIEnv* env, Body body) {
    const bool succeeded = enter<bool>(env, [&](thread& self) {
        body(self);
        return true;
    });
    return succeeded ? JNI_OK : JNI_ERR;
}

inline method& method_of(jmethodID id) { return *reinterpret_cast<method*>(id); }
inline field& field_of(jfieldID id) { return *reinterpret_cast<field*>(id); }
inline jmethodID id_of(method& identified) { return reinterpret_cast<jmethodID>(&identified); }
inline jfieldID id_of(field& identified) { return reinterpret_cast<jfieldID>(&identified); }

inline void report_copy(jboolean* is_copy, bool copied) {
    if (is_copy != nullptr) *is_copy = copied;
}

/// Room for `count` elements and a zero after them, which std::free releases. Null if there is no memory.
template <class Element>
Element* allocate_copy(std::size_t count, jboolean* is_copy) {
    auto* const copy = static_cast<Element*>(std::malloc((count + 1) * sizeof(Element)));
    if (copy == nullptr) return nullptr;
    copy[count] = 0;
    report_copy(is_copy, true);
    return copy;
}

}  // namespace vmkit::jdk::jni
