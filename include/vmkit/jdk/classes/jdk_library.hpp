#pragma once

#include <dlfcn.h>

#include <string>
#include <string_view>

#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/paths.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::jdk {

/// With no symbolic links: a library may look for those that it needs relative to its own place.
inline std::string path_of_jdk_library(std::string_view java_home, std::string_view name) {
    return paths::resolved(formatted("{}/lib/lib{}.so", java_home, name));
}

/// One of the JDK's native libraries that the VM itself calls. It stays loaded. Throws startup_error.
class jdk_library {
public:
    jdk_library(std::string_view java_home, std::string_view name)
        : handle_{checked(::dlopen(path_of_jdk_library(java_home, name).c_str(), RTLD_LAZY))} {}
    jdk_library(const runtime& vm, std::string_view name) : jdk_library{vm.settings.java_home, name} {}

    template <class Function>
    void find(Function*& function, const char* symbol) const {
        function = reinterpret_cast<Function*>(checked(::dlsym(handle_, symbol)));
    }

private:
    static void* checked(void* result) {
        if (result == nullptr) throw startup_error{formatted("Unable to load a library of the JDK: {}", ::dlerror())};
        return result;
    }

    void* handle_;
};

}  // namespace vmkit::jdk
