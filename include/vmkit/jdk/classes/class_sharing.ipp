#pragma once

#include <vmkit/jdk/boundary.hpp>

// The library's questions about HotSpot's class data sharing. There is never an archive, as under -Xshare:off.
namespace vmkit::jdk {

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

// The rest would add to an archive that is being made.

VMKIT_JVM_ENTRY void JVM_DefineArchivedModules(JNIEnv*, jobject, jobject) {}
VMKIT_JVM_ENTRY void JVM_LogLambdaFormInvoker(JNIEnv*, jstring) {}
VMKIT_JVM_ENTRY void JVM_DumpClassListToFile(JNIEnv*, jstring) {}
VMKIT_JVM_ENTRY void JVM_DumpDynamicArchive(JNIEnv*, jstring) {}
VMKIT_JVM_ENTRY void JVM_RegisterLambdaProxyClassForArchiving(JNIEnv*, jclass, jstring, jobject, jobject, jobject,
                                                              jobject, jclass) {}

}  // namespace vmkit::jdk
