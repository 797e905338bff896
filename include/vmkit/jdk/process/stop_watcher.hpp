#pragma once

#include <atomic>

#include <vmkit/runtime/cancellation/stop_service.hpp>
#include <vmkit/runtime/threads/event.hpp>

namespace vmkit::jdk {

/// The library's `stop_service`. Its thread starts with the first stop, and becomes a Java thread only while a stopping
/// thread stays in native code, where it may be blocked on a channel or a socket.
class stop_watcher final : public stop_service {
public:
    /// Makes it on first use. From any thread.
    static stop_watcher& of(runtime& vm);

    void set_interrupted(thread& target, bool is_set) override;
    void watch_stopping_threads() noexcept override;
    void poll_in_library(thread& self, const method& running, bool is_entering) override;

private:
    explicit stop_watcher(runtime& vm) : vm_{vm} {}

    [[noreturn]] void run() noexcept;
    /// Returns whether any thread is stopping.
    bool look_at_threads() noexcept;

    runtime& vm_;
    event has_work_;
    std::atomic<bool> is_started_{false};
};

}  // namespace vmkit::jdk
