#pragma once

#include <jni.h>

#include <vmkit/jdk/jni/exported_vms.hpp>
#include <vmkit/runtime/fwd.hpp>

/// JNI's invocation interface. VMKIT_EXPORT_JVM defines the three JNI_* symbols over these.
namespace vmkit::jdk {

/// JNI_CreateJavaVM. A failure is printed as one message.
jint create_java_vm(JavaVM** created, void** env, void* arguments, const exported_vms& choices);
/// JNI_GetDefaultJavaVMInitArgs.
jint get_default_init_args(void* arguments);
/// JNI_GetCreatedJavaVMs.
jint get_created_java_vms(JavaVM** buffer, jsize capacity, jsize* count);

JavaVM* java_vm_of(thread& self);
/// What a JavaVM points to.
const JNIInvokeInterface_* invocation_function_table();

}  // namespace vmkit::jdk
