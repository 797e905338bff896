#pragma once

#include <atomic>
#include <cstdint>

#include <vmkit/runtime/heap_interface.hpp>

namespace vmkit::heap {

/// One thread at a time changes the count, but ThreadMXBean may be reading it on another.
inline void set_allocated_bytes(mutator& self, std::uint64_t bytes) {
    std::atomic_ref{self.allocated_bytes}.store(bytes, std::memory_order_relaxed);
}

}  // namespace vmkit::heap
