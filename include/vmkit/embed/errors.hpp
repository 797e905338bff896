#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::embed {

/// The base of what the typed interface throws.
class error : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// A C++ exception that has a Java form of its own, which it takes when it leaves a bound function.
class java_throwable {
public:
    virtual ~java_throwable() = default;

    /// Throws a java_exception. The thread is running.
    virtual void throw_in_java(thread& self) const = 0;
};

/// There is no such class or member, or no one overload that fits. `what()` lists the near matches.
class lookup_error : public error {
public:
    explicit lookup_error(const std::string& fault, const std::vector<std::string>& near_matches = {});
};

/// A value does not fit the type that it was to become. Java sees a ClassCastException.
class conversion_error : public error, public java_throwable {
public:
    using error::error;
    void throw_in_java(thread& self) const override;
};

/// There is null where a value is needed. Java sees a NullPointerException.
class null_error : public conversion_error {
public:
    using conversion_error::conversion_error;
    void throw_in_java(thread& self) const override;
};

/// A final field was to be set.
class access_error : public error {
public:
    using error::error;
};

/// A handle was used after its object was taken from it.
class stale_error : public error {
public:
    using error::error;
};

/// The VM has closed, before the call or during it.
class closed_error : public error {
public:
    closed_error() : error{"The Java VM has been shut down"} {}
};

/// If a cancellation is due, drops any pending exception and throws call_stopped, exit_requested or
/// closed_error. The thread is running.
void throw_if_cancelled(thread& self);

/// Throws the C++ form of the thread's pending exception, and clears that. The thread is running.
[[noreturn]] void rethrow_in_cpp(thread& self);

/// Call in a `catch (...)`. Throws the Java form of what was caught, as a java_exception. The thread is running.
[[noreturn]] void rethrow_in_java(thread& self);

}  // namespace vmkit::embed
