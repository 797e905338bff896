#pragma once

#include <atomic>
#include <cstddef>

namespace vmkit::jdk::management {

/// All that the management beans keep in the VM. The rest is worked out when they ask.
struct state {
    std::atomic<bool> measures_cpu_time{true};
    std::atomic<bool> measures_allocation{true};
    /// The most that a bean has seen in use.
    std::atomic<std::size_t> metaspace_peak{0};
    /// Whether the thread that delivers GC notifications has been started.
    std::atomic<bool> has_notifier{false};
};

}  // namespace vmkit::jdk::management
