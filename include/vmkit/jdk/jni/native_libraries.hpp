#pragma once

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::jdk {

class library17;

/// Finds the C functions behind native methods. It opens libjava itself; Java code opens every other library.
class native_libraries {
public:
    /// Throws startup_error if the JDK's libjava cannot be loaded.
    explicit native_libraries(library17& owner);

    /// A function of libjava, or null.
    void* find_in_libjava(const char* symbol) const;

    /// Looks a native method up by its JNI names and records the answer in it. Throws UnsatisfiedLinkError.
    void* bind(thread& self, method& target) const;

private:
    void* libjava_;
};

}  // namespace vmkit::jdk
