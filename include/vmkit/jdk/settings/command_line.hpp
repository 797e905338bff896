#pragma once

#include <jni.h>

#include <string>
#include <string_view>
#include <vector>
#include <vmkit/runtime/options.hpp>

namespace vmkit::jdk {

/// The options that a caller of JNI_CreateJavaVM asks for: its hooks, and its flags as `arguments`, still unparsed.
options options_from(const JavaVMInitArgs& init_args);

/// The options that a VM starts with: `given`, overridden by the flags in JAVA_TOOL_OPTIONS, then in `given.arguments`,
/// then in _JAVA_OPTIONS. Notices go to stderr, through the `vfprintf` hook if there is one.
/// Throws `startup_error` for an unknown flag, a malformed value or settings that no VM could meet.
options resolve_options(options given);

/// Splits the value of an environment variable at white space outside single or double quotes, and drops the quotes.
std::vector<std::string> split_flags(std::string_view variable, std::string_view value);

}  // namespace vmkit::jdk
