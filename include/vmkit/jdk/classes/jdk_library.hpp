#pragma once

#include <dlfcn.h>

#include <string_view>

#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/concat.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::jdk {

/// One of the JDK's native libraries that the VM itself calls. It stays loaded. Throws startup_error.
class jdk_library {
public:
    jdk_library(const runtime& vm, std::string_view name)
        : handle_{checked(::dlopen(concat(vm.settings.java_home, "/lib/lib", name, ".so").c_str(), RTLD_LAZY))} {}

    template <class Function>
    void find(Function*& function, const char* symbol) const {
        function = reinterpret_cast<Function*>(checked(::dlsym(handle_, symbol)));
    }

private:
    static void* checked(void* result) {
        if (result == nullptr) throw startup_error{concat("Unable to load a library of the JDK: ", ::dlerror())};
        return result;
    }

    void* handle_;
};

}  // namespace vmkit::jdk
