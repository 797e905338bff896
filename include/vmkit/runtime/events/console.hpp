#pragma once

#include <cstdarg>
#include <cstdio>
#include <string>

#include <vmkit/runtime/options.hpp>

namespace vmkit {

/// vfprintf, or what the host has put in its place.
inline int print_formatted(std::FILE* stream, const host_hooks& hooks, const char* format, std::va_list arguments) {
    return (hooks.vfprintf != nullptr ? hooks.vfprintf : std::vfprintf)(stream, format, arguments);
}

/// Prints at once. If the stream fails, there is nowhere left to say so.
inline void print_text(std::FILE* stream, const host_hooks& hooks, const std::string& text) {
    const auto print = [](std::FILE* to, const host_hooks* through, const char* format, ...) {
        std::va_list arguments;
        va_start(arguments, format);
        print_formatted(to, *through, format, arguments);
        va_end(arguments);
    };
    print(stream, &hooks, "%s", text.c_str());
    std::fflush(stream);
}

/// Prints a message of the VM's own, on `usual_stream` unless the user has chosen another.
inline void print_to(std::FILE* usual_stream, const host_hooks& hooks, const std::string& text) {
    print_text(hooks.message_stream != nullptr ? hooks.message_stream : usual_stream, hooks, text);
}

}  // namespace vmkit
