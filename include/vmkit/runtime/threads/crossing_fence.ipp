#pragma once

#include <linux/membarrier.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <vmkit/runtime/threads/crossing_fence.hpp>
#include <vmkit/support/fatal.hpp>

namespace vmkit {
namespace detail {

inline bool ask_membarrier(int command) { return ::syscall(SYS_membarrier, command, 0, 0) == 0; }

inline void* register_for_membarrier(void* is_registered) {
    static_cast<std::atomic<bool>*>(is_registered)->store(ask_membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED));
    return nullptr;
}

}  // namespace detail

VMKIT_DECL void crossing_fence::fence_others() const {
    if (is_remote() && !detail::ask_membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED)) {
        fatal("the system no longer allows membarrier, which this process had registered for");
    }
}

VMKIT_DECL void crossing_fence::fence_and_count(thread& self) {
    constexpr std::uint32_t many = 100'000;
    if (fenced_crossings_.load(std::memory_order_relaxed) < many && ++fenced_crossings_ == many) {
        // Registering waits for milliseconds. If it fails, or no thread can be had for it, the fences simply stay.
        pthread_t registrar{};
        if (::pthread_create(&registrar, nullptr, detail::register_for_membarrier, &is_remote_) == 0)
            ::pthread_detach(registrar);
    }
    vmkit::become_running(self);
}

}  // namespace vmkit
