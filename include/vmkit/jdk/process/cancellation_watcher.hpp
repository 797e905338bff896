#pragma once

#include <atomic>

#include <vmkit/runtime/cancellation/cancellation_service.hpp>
#include <vmkit/runtime/threads/event.hpp>

namespace vmkit::jdk {

/// The library's `cancellation_service`. Its thread starts with the first cancellation. It becomes a Java thread only
/// while a cancelled call stays in native code, where it may be blocked on a channel or a socket.
class cancellation_watcher final : public cancellation_service {
public:
    /// Makes it on first use. From any thread.
    static cancellation_watcher& of(runtime& vm);

    void set_interrupted(thread& target, bool is_set) override;
    void watch_cancelling_threads() noexcept override;
    void poll_in_library(thread& self, const method& running, bool is_entering) override;

private:
    explicit cancellation_watcher(runtime& vm) : vm_{vm} {}

    [[noreturn]] void run() noexcept;
    /// Returns whether any thread `is_cancelling`.
    bool look_at_threads() noexcept;

    runtime& vm_;
    event has_work_;
    std::atomic<bool> is_started_{false};
};

}  // namespace vmkit::jdk
