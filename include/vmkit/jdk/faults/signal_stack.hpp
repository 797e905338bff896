#pragma once

#include <array>
#include <csignal>
#include <cstddef>

#include <vmkit/jdk/faults/crash_report.hpp>
#include <vmkit/support/address.hpp>

namespace vmkit::jdk {

/// Room for the calling thread to report a crash, even one that came of filling its own stack.
/// It costs no memory until a signal comes. A VM that reports no crashes leaves the thread as it is.
class signal_stack {
public:
    static constexpr std::size_t size = 64 * kibibyte;

    signal_stack() { use({.ss_sp = room_.data(), .ss_flags = 0, .ss_size = room_.size()}); }
    signal_stack(const signal_stack&) = delete;
    signal_stack& operator=(const signal_stack&) = delete;
    ~signal_stack() { use({.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0}); }

private:
    /// If the system refuses, a thread that fills its stack still crashes, but with no report.
    static void use(const stack_t& stack) {
        if (are_crashes_reported()) ::sigaltstack(&stack, nullptr);
    }

    std::array<std::byte, size> room_;
};

}  // namespace vmkit::jdk
