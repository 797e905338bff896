#pragma once

#include <vmkit/jdk/jni/functions.hpp>
#include <vmkit/jdk/jni/invocation.hpp>
#include <vmkit/jdk/jni/table.hpp>

namespace vmkit::jdk {

namespace jni {

inline function_table make_function_table() {
    function_table table{};
    table.GetVersion = [](JNIEnv*) -> jint { return JNI_VERSION_10; };
    table.GetJavaVM = [](JNIEnv* env, JavaVM** found) -> jint {
        *found = java_vm_of(thread_of(env));
        return JNI_OK;
    };
    add_array_functions(table);
    add_call_functions(table);
    add_class_functions(table);
    add_critical_functions(table);
    add_exception_functions(table);
    add_field_functions(table);
    add_member_functions(table);
    add_object_functions(table);
    add_reference_functions(table);
    add_string_functions(table);
    return table;
}

}  // namespace jni

VMKIT_DECL const void* jni_function_table() {
    static const jni::function_table table = jni::make_function_table();
    return &table;
}

}  // namespace vmkit::jdk
