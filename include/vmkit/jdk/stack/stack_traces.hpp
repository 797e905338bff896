#pragma once

#include <span>
#include <string>
#include <vector>

#include <vmkit/jdk/stack/backtrace.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::jdk {

/// The newest `depth` frames that a stack trace shows, or all if `depth` is negative. `walked` is `self`, or is held by
/// a handshake or a safepoint. Leaves handles in the current scope of `self`, which keep the frames' classes alive
/// after `walked` has moved on. Never collects.
std::vector<traced_frame> visible_frames(thread& self, const thread& walked, int depth);

/// A StackTraceElement[].
object* new_stack_trace(thread& self, std::span<const traced_frame> frames);

/// The lines "\tat ..." of one throwable, in modified UTF-8. Runs no Java code and never collects.
std::string describe_frames(thread& self, object* throwable);

/// The class, message, trace and causes of a throwable, a line each. Runs no Java code and never collects.
std::string describe_throwable(thread& self, object* throwable);

/// For a native method that a caller-sensitive method called: the class that called the latter, looking through
/// reflection and method handles. Null if there is none. Throws InternalError if the method is not caller-sensitive.
java_class* caller_class(thread& self);

}  // namespace vmkit::jdk
