#pragma once

#include <chrono>
#include <cstdint>

namespace vmkit {

enum class stop_cause : std::uint8_t {
    lateness,
    token,
    exit,
    /// Suspended frames will never be resumed.
    abandonment,
    /// The host is closing the VM.
    closing,
};

/// A limit is there to bound a call's time, its clean-up included. The other causes let `finally` blocks finish.
constexpr bool waits_for_finally(stop_cause cause) {
    return cause != stop_cause::lateness && cause != stop_cause::token;
}

/// Why a call is to end early.
struct stop_request {
    stop_cause cause{};
    /// Of an exit.
    int status = 0;
    std::chrono::steady_clock::time_point made{};
};

}  // namespace vmkit
