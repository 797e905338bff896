#pragma once

#include <dlfcn.h>

#include <array>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/classes/jdk_library.hpp>
#include <vmkit/jdk/jni/mangling.hpp>
#include <vmkit/jdk/jni/native_libraries.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::jdk {

namespace detail {

inline void* open_libjava(const std::string& java_home) {
    // Asked first, since the dynamic linker would otherwise look for a libjvm.so, and might find another VM's.
    if (::dlopen("libjvm.so", RTLD_LAZY | RTLD_NOLOAD) == nullptr) {
        throw startup_error{
            "The JDK's libraries need a loaded object whose soname is libjvm.so, and this process has none. "
            "Link the program with -rdynamic -Wl,-soname,libjvm.so, as vmkit's CMake targets do."};
    }
    const std::string path = path_of_jdk_library(java_home, "java");
    void* const libjava = ::dlopen(path.c_str(), RTLD_LAZY);
    if (libjava != nullptr) return libjava;

    const std::string_view reason = ::dlerror();
    const bool lacks_export = reason.find("undefined symbol") != reason.npos;
    throw startup_error{formatted("Cannot load {}: {}{}", path, reason,
                                  lacks_export ? ". The program must export the VM: link it with -rdynamic." : "")};
}

/// Searches the libraries that the class's loader has loaded.
inline void* find_through_loader(thread& self, const java_class& holder, std::string_view symbol) {
    object* const name = new_string(self, symbol);
    return call_static(self, "java/lang/ClassLoader", "findNative", "(Ljava/lang/ClassLoader;Ljava/lang/String;)J",
                       {loader_object_of(self, holder), name})
        .as<void*>();
}

}  // namespace detail

VMKIT_DECL native_libraries::native_libraries(library17& owner)
    : libjava_{detail::open_libjava(owner.vm.settings.java_home)} {}

VMKIT_DECL void* native_libraries::find_in_libjava(const char* symbol) const { return ::dlsym(libjava_, symbol); }

VMKIT_DECL void* native_libraries::bind(thread& self, method& target) const {
    const java_class& holder = *target.holder;
    const std::array symbols{jni::short_name(holder.name(), target.name()),
                             jni::long_name(holder.name(), target.name(), target.descriptor())};
    void* function = nullptr;
    if (loader_object_of(self, holder) == nullptr) {
        const safe_scope safe{self};  // The dynamic linker's lock is held while a library's initialisers run.
        for (const auto& symbol : symbols) {
            if (symbol && function == nullptr) function = find_in_libjava(symbol->c_str());
        }
    }
    for (const auto& symbol : symbols) {
        if (symbol && function == nullptr) function = detail::find_through_loader(self, holder, *symbol);
    }
    if (function == nullptr) {
        throw_new(
            self, "java/lang/UnsatisfiedLinkError",
            formatted("'{}'", classfile::external_method_name(holder.name(), target.name(), target.descriptor())));
    }
    target.native_function.store(function, std::memory_order_release);
    return function;
}

VMKIT_JVM_ENTRY void* JVM_LoadLibrary(const char* path, jboolean throws) {
    void* const opened = ::dlopen(path, RTLD_LAZY);
    if (opened != nullptr || !throws) return opened;
    const std::string message = formatted("{}: {}", path, ::dlerror());
    enter_vm<void>(env_of(*thread::current()),
                   [&](thread& self) { throw_new(self, "java/lang/UnsatisfiedLinkError", message); });
    return nullptr;
}

VMKIT_JVM_ENTRY void JVM_UnloadLibrary(void* opened) { ::dlclose(opened); }

VMKIT_JVM_ENTRY void* JVM_FindLibraryEntry(void* opened, const char* symbol) { return ::dlsym(opened, symbol); }

VMKIT_JVM_ENTRY jboolean JVM_IsSupportedJNIVersion(jint version) {
    for (const jint supported : {JNI_VERSION_1_1, JNI_VERSION_1_2, JNI_VERSION_1_4, JNI_VERSION_1_6, JNI_VERSION_1_8,
                                 JNI_VERSION_9, JNI_VERSION_10}) {
        if (version == supported) return JNI_TRUE;
    }
    return JNI_FALSE;
}

}  // namespace vmkit::jdk
