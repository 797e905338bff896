#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

#include <vmkit/embed/binding/closure.hpp>
#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/threads/event.hpp>

namespace vmkit::embed {

/// Destroys the user's functions, until the VM closes. Their destructors may block and call Java, as on any thread of
/// the host's. The thread starts when it first has work.
class destructor_thread {
public:
    explicit destructor_thread(runtime& vm) : vm_{vm} {}

    bool is_idle() const { return undestroyed_.load() == 0; }

    // While the world is stopped. Neither allocates.

    void add(std::unique_ptr<detail::any_closure> dead) noexcept;
    /// Has it destroy all that were added. If the system refuses a thread, they wait for the next call.
    void wake() noexcept;

private:
    void run() noexcept;

    runtime& vm_;
    std::atomic<detail::any_closure*> waiting_{nullptr};
    std::atomic<std::size_t> undestroyed_{0};
    event has_work_;
    bool is_started_ = false;
};

}  // namespace vmkit::embed
