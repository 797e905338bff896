#pragma once

#include <cstdlib>
#include <optional>
#include <string>

/// Sets an environment variable, or with null removes it, until the end of the scope.
class scoped_variable {
public:
    scoped_variable(const char* name, const char* value) : name_{name} {
        if (const char* const before = std::getenv(name)) before_ = before;
        assign(value);
    }
    scoped_variable(const scoped_variable&) = delete;
    scoped_variable& operator=(const scoped_variable&) = delete;
    ~scoped_variable() { assign(before_ ? before_->c_str() : nullptr); }

private:
    void assign(const char* value) const { value != nullptr ? setenv(name_, value, 1) : unsetenv(name_); }

    const char* name_;
    std::optional<std::string> before_;
};
