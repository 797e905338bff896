#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace vmkit {

/// Ends the process when the VM's own state is broken. Whatever a user's input causes is an exception instead.
[[noreturn]] inline void fatal(std::string_view message) {
    std::fprintf(stderr, "vmkit: fatal error: %.*s\n", static_cast<int>(message.size()), message.data());
    std::abort();
}

}  // namespace vmkit
