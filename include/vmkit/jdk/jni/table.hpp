#pragma once

namespace vmkit::jdk {

/// The functions of JNI 10, for `thread::jni_functions`.
const void* jni_function_table();

}  // namespace vmkit::jdk
