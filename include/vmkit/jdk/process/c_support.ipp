#pragma once

#include <cstdarg>
#include <cstdio>
#include <limits>
#include <mutex>
#include <new>

#include <vmkit/jdk/boot/boot.hpp>
#include <vmkit/jdk/boundary.hpp>
#include <vmkit/runtime/events/console.hpp>

// Plain C services that the JDK's libraries take from the VM. They are called from native code, by any thread.
namespace vmkit::jdk {

VMKIT_JVM_ENTRY void* JVM_RawMonitorCreate() { return new (std::nothrow) std::recursive_mutex; }

VMKIT_JVM_ENTRY void JVM_RawMonitorDestroy(void* mutex) { delete static_cast<std::recursive_mutex*>(mutex); }

VMKIT_JVM_ENTRY jint JVM_RawMonitorEnter(void* mutex) {
    static_cast<std::recursive_mutex*>(mutex)->lock();
    return 0;
}

VMKIT_JVM_ENTRY void JVM_RawMonitorExit(void* mutex) { static_cast<std::recursive_mutex*>(mutex)->unlock(); }

VMKIT_JVM_ENTRY char* JVM_NativePath(char* path) { return path; }

/// Unlike vsnprintf, returns -1 if the text was cut short.
VMKIT_JVM_ENTRY int jio_vsnprintf(char* buffer, std::size_t size, const char* format, std::va_list arguments) {
    if (size == 0 || size > std::numeric_limits<std::ptrdiff_t>::max()) return -1;
    const int length = std::vsnprintf(buffer, size, format, arguments);
    return static_cast<std::size_t>(length) < size ? length : -1;
}

VMKIT_JVM_ENTRY int jio_snprintf(char* buffer, std::size_t size, const char* format, ...) {
    std::va_list arguments;
    va_start(arguments, format);
    const int length = jio_vsnprintf(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

VMKIT_JVM_ENTRY int jio_vfprintf(std::FILE* stream, const char* format, std::va_list arguments) {
    const runtime* const vm = booted_runtime();
    return print_formatted(stream, vm != nullptr ? vm->settings.hooks : host_hooks{}, format, arguments);
}

VMKIT_JVM_ENTRY int jio_fprintf(std::FILE* stream, const char* format, ...) {
    std::va_list arguments;
    va_start(arguments, format);
    const int length = jio_vfprintf(stream, format, arguments);
    va_end(arguments);
    return length;
}

}  // namespace vmkit::jdk
