#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include <vmkit/runtime/fwd.hpp>

namespace vmkit {
class call_limit;
}

/// System.exit, Runtime.exit and Runtime.halt in a VM that is a guest in its process.
namespace vmkit::jdk {

struct substitution;

/// Those who hear of an exit on a thread that the host has not called into. From any thread.
class exit_listeners {
public:
    /// A `run_main` in progress, which such an exit ends.
    class main_run {
    public:
        explicit main_run(exit_listeners& listeners);
        main_run(const main_run&) = delete;
        main_run& operator=(const main_run&) = delete;
        ~main_run();

        /// The limit around `main`, or null once that has returned.
        void set_limit(call_limit* limit);
        /// Keeps the first.
        void set_status(int status);
        /// Takes no lock.
        std::optional<int> status() const { return has_status_.load() ? std::optional{status_} : std::nullopt; }

    private:
        friend exit_listeners;
        void end(int status);

        exit_listeners& listeners_;
        call_limit* limit_ = nullptr;
        std::atomic<bool> has_status_{false};
        int status_ = 0;
    };

    void set_callback(std::function<void(int)> callback);
    /// Returns whether anyone heard. The caller is safe.
    bool announce(int status) noexcept;

private:
    std::mutex mutex_;
    std::shared_ptr<const std::function<void(int)>> callback_;
    std::vector<main_run*> mains_;
};

/// Stands for the first steps of the library's shutdown, which come after a security manager's check. Empty unless the
/// VM is a guest.
std::span<const substitution> exit_builtins(const runtime& vm);

/// Ends the host's current call, or else this thread's application code, with that status.
[[noreturn]] void exit_as_guest(thread& self, int status);

/// For a thread that has no frames left. Ends its exit, and drops its pending exception if an exit was the cause.
void forget_exit(thread& self) noexcept;

}  // namespace vmkit::jdk
