#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include <vmkit/support/formatted.hpp>

namespace vmkit::classfile::verification {

/// What a rule throws. `verify_class` makes the VerifyError's message of it, and adds the method and its code.
struct rejection {
    std::string headline;
    std::string reason = "Error exists in the bytecode";
    /// The sections of the message that show frames, if types are at fault.
    std::string frames{};
    /// Where the fault lies, if not at the instruction that is being checked.
    std::optional<std::size_t> bci{};
};

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void reject(fmt::format_string<const Parts&...> headline,
                                                   const Parts&... parts) {
    throw rejection{formatted(headline, parts...)};
}

[[noreturn, gnu::cold]] inline void reject_missing_frame(std::string headline) {
    throw rejection{std::move(headline), "Expected stackmap frame at this location."};
}

[[noreturn, gnu::cold]] inline void reject_constant(std::size_t index) {
    throw rejection{formatted("Illegal type at constant pool entry {}", index),
                    formatted("Constant pool index {} is invalid", index)};
}

}  // namespace vmkit::classfile::verification
