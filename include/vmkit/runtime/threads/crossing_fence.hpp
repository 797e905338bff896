#pragma once

#include <atomic>
#include <cstdint>

#include <vmkit/runtime/threads/safepoint.hpp>

namespace vmkit {

/// The fence in `become_running` is half the cost of a call between Java and the embedding program. Once there have
/// been many such calls, they leave it out, and a thread that stops the world has the kernel fence every processor
/// instead (membarrier(2)). That takes microseconds for each stop, which a VM with few such calls never pays.
class crossing_fence {
public:
    /// As the plain `become_running`.
    void become_running(thread& self) {
        // Whoever stopped the world and saw this false had requested the polls before it became true.
        if (!is_remote_.load()) [[unlikely]] {
            return fence_and_count(self);
        }
        self.state.store(thread_state::running, std::memory_order_relaxed);
        std::atomic_signal_fence(std::memory_order_seq_cst);
        if (self.stack_limit.load() == thread::poll_requested) [[unlikely]] {
            poll_safepoint(self);
        }
    }

    /// Call between requesting the polls of other threads and reading their states.
    void fence_others() const;

    bool is_remote() const { return is_remote_.load(); }

private:
    void fence_and_count(thread& self);

    std::atomic<bool> is_remote_{false};
    std::atomic<std::uint32_t> fenced_crossings_{0};
};

}  // namespace vmkit
