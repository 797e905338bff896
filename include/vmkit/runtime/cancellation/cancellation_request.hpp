#pragma once

#include <chrono>
#include <cstdint>

namespace vmkit {

enum class cancellation_cause : std::uint8_t {
    timeout,
    token,
    exit,
    /// Suspended frames will never be resumed.
    abandonment,
    /// The host is closing the VM.
    closing,
};

/// A limit is there to bound a call's time, its clean-up included. The other causes let `finally` blocks finish.
constexpr bool waits_for_finally(cancellation_cause cause) {
    return cause != cancellation_cause::timeout && cause != cancellation_cause::token;
}

/// Why a call is to end early.
struct cancellation_request {
    cancellation_cause cause{};
    /// Of an exit.
    int status = 0;
    std::chrono::steady_clock::time_point made{};
};

}  // namespace vmkit
