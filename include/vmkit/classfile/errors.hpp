#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include <vmkit/support/formatted.hpp>

namespace vmkit::classfile {

/// The `LinkageError` that a fault in a class file stands for.
enum class error_kind : std::uint8_t {
    class_format,
    unsupported_version,
    verify,
    no_class_def_found,
    incompatible_class_change,
};

/// What the reader, the accessors and the verifier throw. Names in `what()` are the class file's own modified UTF-8.
class error : public std::runtime_error {
public:
    error(error_kind kind, const std::string& message) : std::runtime_error{message}, kind_{kind} {}

    error_kind kind() const noexcept { return kind_; }

private:
    error_kind kind_;
};

/// The bytes end too soon.
class truncation_error : public error {
public:
    truncation_error() : error{error_kind::class_format, "Truncated class file"} {}
};

[[noreturn, gnu::cold, gnu::noinline]] inline void throw_truncation_error() { throw truncation_error{}; }

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void throw_format_error(fmt::format_string<const Parts&...> pattern,
                                                               const Parts&... parts) {
    throw error{error_kind::class_format, formatted(pattern, parts...)};
}

}  // namespace vmkit::classfile
