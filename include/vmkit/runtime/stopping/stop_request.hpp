#pragma once

#include <chrono>
#include <cstdint>

namespace vmkit {

enum class stop_cause : std::uint8_t { lateness, token, exit };

/// Why a call is to end early.
struct stop_request {
    stop_cause cause{};
    /// Of an exit.
    int status = 0;
    std::chrono::steady_clock::time_point made{};
};

}  // namespace vmkit
