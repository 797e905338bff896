#pragma once

#include <jni.h>

#include <vmkit/runtime/options.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::jdk {

/// The options that a caller of JNI_CreateJavaVM asks for: its hooks, and its flags as `arguments`, still unparsed.
options options_from(const JavaVMInitArgs& init_args);

/// Thrown for a flag that asks only for a message, such as -Xinternalversion. Under the launcher the process prints
/// `what()` and ends with status 0.
class early_exit : public startup_error {
public:
    using startup_error::startup_error;
};

/// The options that a VM starts with: `given`, overridden by the flags in the JDK's image, in the file of -XX:Flags, in
/// JAVA_TOOL_OPTIONS, in `given.arguments`, and in _JAVA_OPTIONS. Its `java_home` is a checked JDK.
/// Notices go to stderr, through the `vfprintf` hook if there is one.
/// Throws `startup_error` for an unknown flag, a malformed value, an unusable JDK or settings that no VM could meet.
options resolve_options(options given);

}  // namespace vmkit::jdk
