#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

namespace vmkit {

/// What the samplers remember about one thread.
struct sampling_state {
    /// The allocation that brings the thread's count of allocated bytes to this is the next sample. For its own use.
    std::uint64_t sampled_byte = 0;

    /// Its CPU time when the stack sampler last looked, and how much of that has been reported. For the sampler's use.
    std::chrono::nanoseconds cpu_time_seen{};
    std::chrono::nanoseconds cpu_time_sampled{};
    /// Whether Java sees it as sleeping, waiting or blocked.
    std::atomic<bool> is_waiting{false};
};

}  // namespace vmkit
