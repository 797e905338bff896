#pragma once

#include <vmkit/runtime/classes/metaspace.hpp>
#include <vmkit/runtime/ports/heap_interface.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::classes {

/// Runs an action that takes metaspace and is safe to repeat. If none is left, unloads dead classes and tries again.
template <class Action>
decltype(auto) retry_after_unloading(thread& self, Action action) {
    try {
        return action();
    } catch (const metaspace_exhausted&) {
        self.heap.collect(self, collection_cause::last_resort);
    }
    return action();
}

}  // namespace vmkit::classes
