#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace expr {

/// The text is no expression, is past a limit, or uses what the host has not allowed.
class syntax_error : public std::runtime_error {
public:
    syntax_error(const std::string& problem, std::size_t position)
        : std::runtime_error{problem + " at position " + std::to_string(position)}, position_{position} {}

    /// How many characters, not bytes, come before the fault.
    std::size_t position() const { return position_; }

private:
    std::size_t position_;
};

enum class failure {
    /// There is no such member, operator or conversion for these values.
    invalid,
    /// The host has not allowed it.
    refused,
    /// A value or the work for it is past a limit.
    too_large,
    /// In `mode::immediate`, compiled code met another type than it was compiled for.
    type_changed,
};

/// The language's own errors. What a Java method throws arrives as `vmkit::embed::java_error`.
class evaluation_error : public std::runtime_error {
public:
    evaluation_error(failure kind, const std::string& problem) : std::runtime_error{problem}, kind_{kind} {}

    failure kind() const { return kind_; }

private:
    failure kind_;
};

}  // namespace expr
