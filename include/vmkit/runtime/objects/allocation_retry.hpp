#pragma once

#include <cstddef>

#include <vmkit/runtime/ports/embedder.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit {

/// For an allocation that has failed. The heap may be full of dead objects that wait for the host's destructors, so
/// this tries again after those. Null if that does not help.
[[gnu::cold]] inline object* allocate_after_destructors(thread& self, const object_shape& shape, std::size_t size,
                                                        allocation_site site) {
    if (self.vm.embedded == nullptr || self.critical_depth != 0 || self.vm.threads->is_stopped()) return nullptr;
    constexpr int most_attempts = 8;  // Other threads may keep the destructors busy for ever.
    for (int attempt = 0; attempt != most_attempts; ++attempt) {
        if (const safe_scope safe{self}; !self.vm.embedded->await_destructors()) break;
        if (object* const fresh = self.heap.allocate(self, shape, size, site)) return fresh;
    }
    return nullptr;
}

}  // namespace vmkit
