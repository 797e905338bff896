#pragma once

#include <vmkit/runtime/library.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/stopping/call_limit.hpp>
#include <vmkit/runtime/stopping/stop_service.hpp>
#include <vmkit/runtime/stopping/stops.hpp>
#include <vmkit/runtime/threads/thread_control.hpp>

namespace vmkit {

VMKIT_DECL call_limit::call_limit(thread& self)
    : outer{self.innermost_limit},
      owner_{self},
      shield_depth_{self.shield_depth},
      was_interrupted_{self.vm.jdk->is_interrupted(self, false)} {
    self.innermost_limit = this;
}

VMKIT_DECL call_limit::~call_limit() {
    owner_.innermost_limit = outer;
    if (is_stopped_.load()) finish_stop(owner_, was_interrupted_ && has_struck);
}

VMKIT_DECL void call_limit::stop(stop_cause cause, int status) noexcept {
    if (is_claimed_.exchange(true)) return;
    request_ = {cause, status, std::chrono::steady_clock::now()};
    is_stopped_.store(true);
    owner_.is_stopping.store(true);
    request_poll(owner_);
    owner_.control->wakeup.signal();
    owner_.control->permit.signal();
    owner_.vm.stops.load()->watch_stopping_threads();
}

}  // namespace vmkit
