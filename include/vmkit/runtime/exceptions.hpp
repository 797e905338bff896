#pragma once

#include <string_view>

#include <vmkit/runtime/threads/thread.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit {

/// The one C++ exception that stands for a Java one. The throwable itself is in `thread::exception`, where collectors
/// find it. It is caught where the runtime was entered, and never crosses a Java or JNI frame.
struct java_exception {};

[[noreturn]] inline void throw_object(thread& self, object* throwable) {
    self.exception = throwable;
    throw java_exception{};
}

/// Throws a new instance of a boot class, such as "java/lang/LinkageError". An empty message is a null one.
[[noreturn]] void throw_new(thread& self, std::string_view class_name, std::string_view message = {},
                            object* cause = nullptr);

/// Works on a full heap. `resource` is the message, such as "Java heap space" or "Metaspace".
[[noreturn]] void throw_out_of_memory(thread& self, std::string_view resource);

/// Takes the exception that a `catch (const java_exception&)` caught.
object* take_exception(thread& self);

/// Whether the exception in flight is an instance of the named boot class. Never collects.
bool exception_is(const thread& self, std::string_view class_name);

/// Call in a `catch (...)` at the runtime's boundary. Leaves in `thread::exception` the Java form of what was caught:
/// a java_exception, a classfile::error, std::bad_alloc or another std::exception.
void make_exception_pending(thread& self) noexcept;

inline object* require_non_null(thread& self, object* reference) {
    if (reference == nullptr) throw_new(self, "java/lang/NullPointerException");
    return reference;
}

}  // namespace vmkit
