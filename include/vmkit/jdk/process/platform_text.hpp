#pragma once

#include <string>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/jni/native_libraries.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/releases/library17.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::jdk {

/// A string for a path or a word of the command line, whose bytes are in the locale's encoding. The class library
/// learns that encoding just before it asks for the system properties.
inline object* new_platform_string(thread& self, const std::string& bytes) {
    if (modified_utf8::is_ascii(bytes)) return new_string(self, bytes);
    void* const function = library_of(self).natives->find_in_libjava("JNU_NewStringPlatform");
    jstring decoded = nullptr;
    {
        const safe_scope native{self};
        decoded = reinterpret_cast<jstring (*)(JNIEnv*, const char*)>(function)(env_of(self), bytes.c_str());
    }
    if (decoded == nullptr) throw java_exception{};
    return target_of(decoded);
}

}  // namespace vmkit::jdk
