#pragma once

#include <utility>

#include <vmkit/runtime/continuations/lock_identity.hpp>
#include <vmkit/runtime/locks/lock_word.hpp>
#include <vmkit/runtime/locks/monitor_table.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit {

VMKIT_DECL void lock_identity::assume(thread& self) {
    borrowed_ = &self.vm.threads->take_control(self);
    carriers_word_ = std::exchange(self.thin_lock_word, status::with(0, status::thin_locked, borrowed_->lock_id));
}

VMKIT_DECL void lock_identity::give_up(thread& self, int carriers_unscoped_locks) noexcept {
    if (std::exchange(self.unscoped_locks, carriers_unscoped_locks) != carriers_unscoped_locks) {
        for (const monitor* const held : self.vm.monitors->owned_by(borrowed_->lock_id)) {
            while (try_exit_monitor(self, held->target)) {
            }
        }
    }
    self.thin_lock_word = carriers_word_;
    self.vm.threads->give_back(*borrowed_);
}

}  // namespace vmkit
