#pragma once

#include <string>

#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::jdk {

/// A StackTraceElement[] of the newest `depth` frames, or of all if `depth` is negative.
/// `walked` is `self`, or a thread that is sure not to end meanwhile: this stops the world to read its stack.
object* stack_trace_of(thread& self, thread& walked, int depth);

/// The lines "\tat ..." of one throwable, in modified UTF-8. Runs no Java code and never collects.
std::string describe_frames(thread& self, object* throwable);

/// The class, message, trace and causes of a throwable, a line each. Runs no Java code and never collects.
std::string describe_throwable(thread& self, object* throwable);

/// For a native method that a caller-sensitive method called: the class that called the latter, looking through
/// reflection and method handles. Null if there is none. Throws InternalError if the method is not caller-sensitive.
java_class* caller_class(thread& self);

}  // namespace vmkit::jdk
