#pragma once

#include <jni.h>

#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/options.hpp>

/// JNI's invocation interface. VMKIT_EXPORT_JVM defines the three JNI_* symbols over these.
namespace vmkit::jdk {

/// JNI_CreateJavaVM. `compose` makes a runtime that is never destroyed. A failure is printed as one message.
/// `composition` is for the report of a crash.
jint create_java_vm(JavaVM** created, void** env, void* arguments, runtime& (*compose)(options),
                    const std::string& composition);
/// JNI_GetDefaultJavaVMInitArgs.
jint get_default_init_args(void* arguments);
/// JNI_GetCreatedJavaVMs.
jint get_created_java_vms(JavaVM** buffer, jsize capacity, jsize* count);

JavaVM* java_vm_of(thread& self);
/// What a JavaVM points to.
const JNIInvokeInterface_* invocation_function_table();

}  // namespace vmkit::jdk
