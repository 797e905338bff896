#pragma once

#include <memory>
#include <string>

#include <vmkit/embed/errors.hpp>
#include <vmkit/embed/ref.hpp>

namespace vmkit::embed {

/// A Java exception in C++. Its texts are UTF-8, and stay readable after the VM has closed.
/// `what()` is the class and the message. If it leaves a bound function, Java sees the original throwable.
class java_error : public error, public java_throwable {
public:
    /// The thread is running.
    java_error(thread& self, object* thrown);
    /// Moving copies too, so that a handler's `throw;` never meets an empty one.
    java_error(const java_error&) = default;
    java_error& operator=(const java_error&) = default;

    /// Such as "java.io.IOException".
    const std::string& class_name() const;
    /// Empty if Java's is null.
    const std::string& message() const;
    /// Null if there is none. It lasts as long as this error.
    const java_error* cause() const;
    /// The class, message and frames of this error, of its causes and of what they suppressed, a line each.
    std::string trace() const;
    const ref<"java.lang.Throwable">& throwable() const;

    void throw_in_java(thread& self) const override;

private:
    struct facts;

    explicit java_error(std::shared_ptr<const facts> known);
    static std::shared_ptr<const facts> examine(thread& self, object* thrown);

    std::shared_ptr<const facts> facts_;
};

}  // namespace vmkit::embed
