#pragma once

#include <cstdint>

#include <vmkit/runtime/classes/java_class.hpp>

namespace vmkit::jdk {

/// What stack walks ask about a method. Worked out on first use, and kept in `method::library_marks`.
enum class method_mark : std::uint8_t {
    examined = 1 << 0,
    /// Left out of stack traces.
    hidden = 1 << 1,
    caller_sensitive = 1 << 2,
    /// Method.invoke and the accessors behind it.
    reflection = 1 << 3,
    /// A compiled lambda form, invokeBasic or a linkTo method.
    method_handle = 1 << 4,
    /// AccessController.executePrivileged.
    privileged = 1 << 5,
};

/// Whether a class is, or descends from, the JDK's class of that name.
bool extends_library_class(const java_class& type, std::string_view name);

std::uint8_t examine_method(method& examined);

/// Never collects.
inline bool has_mark(method& asked, method_mark mark) {
    std::uint8_t marks = asked.library_marks.load(std::memory_order_relaxed);
    if (marks == 0) [[unlikely]] {
        marks = examine_method(asked);
    }
    return (marks & static_cast<std::uint8_t>(mark)) != 0;
}

/// Whether a method only passes on a call that another made.
inline bool is_go_between(method& running) {
    return has_mark(running, method_mark::reflection) || has_mark(running, method_mark::method_handle);
}

}  // namespace vmkit::jdk
