#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/plugins/reload_wait.hpp>
#include <vmkit/embed/plugins/settings.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

namespace vmkit::embed::plugins {

VMKIT_DECL reload_wait::reload_wait(thread& self, predicate waits_for) : self_{self}, waits_for_{waits_for} {
    vm_state& shared = state_of(self.vm);
    {
        const std::lock_guard lock{shared.reload_waits_mutex};
        shared.reload_waits.push_back(this);
        if (shared.reload_waits.size() == 1) return;
    }
    stop_the_world(self, [this] {
        would_deadlock_ = closes_circle();
        if (would_deadlock_) withdraw();  // At once, so that only one of the circle gives way.
    });
}

VMKIT_DECL void reload_wait::refuse_deadlock() const {
    if (!would_deadlock_) return;
    throw plugin_error{"It would deadlock: it has to wait for a thread whose own reload or unload waits for this one"};
}

VMKIT_DECL bool reload_wait::is_awaited(const thread& self) {
    vm_state& shared = state_of(self.vm);
    const std::lock_guard lock{shared.reload_waits_mutex};
    return std::ranges::any_of(shared.reload_waits, [&](const reload_wait* each) { return each->waits_for_(self); });
}

/// The world is stopped.
VMKIT_DECL bool reload_wait::closes_circle() const {
    std::vector<const reload_wait*> reached{this};
    for (std::size_t index = 0; index != reached.size(); ++index) {
        for (const reload_wait* const other : state_of(self_.vm).reload_waits) {
            if (!reached[index]->waits_for_(other->self_)) continue;
            if (other == this) return true;
            if (std::ranges::find(reached, other) == reached.end()) reached.push_back(other);
        }
    }
    return false;
}

VMKIT_DECL void reload_wait::withdraw() const {
    vm_state& shared = state_of(self_.vm);
    const std::lock_guard lock{shared.reload_waits_mutex};
    std::erase(shared.reload_waits, this);
}

}  // namespace vmkit::embed::plugins
