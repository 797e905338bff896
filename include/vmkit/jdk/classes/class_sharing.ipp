#pragma once

#include <vmkit/jdk/boundary.hpp>

// The library's questions about HotSpot's class data sharing. There is never an archive, as under -Xshare:off.
namespace vmkit::jdk {

namespace class_sharing {

inline void refuse(JNIEnv* env) {
    enter_vm<void>(env, [](thread& self) {
        throw_new(self, "java/lang/UnsupportedOperationException", "vmkit has no class data sharing");
    });
}

}  // namespace class_sharing

VMKIT_JVM_ENTRY jboolean JVM_IsCDSDumpingEnabled(JNIEnv*) { return JNI_FALSE; }
VMKIT_JVM_ENTRY jboolean JVM_IsSharingEnabled(JNIEnv*) { return JNI_FALSE; }
VMKIT_JVM_ENTRY jboolean JVM_IsDumpingClassList(JNIEnv*) { return JNI_FALSE; }
/// Zero lets the library choose its own seed.
VMKIT_JVM_ENTRY jlong JVM_GetRandomSeedForDumping() { return 0; }
/// A class whose fields stay null computes them itself.
VMKIT_JVM_ENTRY void JVM_InitializeFromArchive(JNIEnv*, jclass) {}
VMKIT_JVM_ENTRY jclass JVM_LookupLambdaProxyClassFromArchive(JNIEnv*, jclass, jstring, jobject, jobject, jobject,
                                                             jobject) {
    return nullptr;
}

// The library calls the rest only if it has an archive, or is making one.

VMKIT_JVM_ENTRY void JVM_DefineArchivedModules(JNIEnv* env, jobject, jobject) { class_sharing::refuse(env); }
VMKIT_JVM_ENTRY void JVM_LogLambdaFormInvoker(JNIEnv* env, jstring) { class_sharing::refuse(env); }
VMKIT_JVM_ENTRY void JVM_DumpClassListToFile(JNIEnv* env, jstring) { class_sharing::refuse(env); }
VMKIT_JVM_ENTRY void JVM_DumpDynamicArchive(JNIEnv* env, jstring) { class_sharing::refuse(env); }
VMKIT_JVM_ENTRY void JVM_RegisterLambdaProxyClassForArchiving(JNIEnv* env, jclass, jstring, jobject, jobject, jobject,
                                                              jobject, jclass) {
    class_sharing::refuse(env);
}

}  // namespace vmkit::jdk
