#pragma once

#include <vmkit/runtime/cancellation/call_limit.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/cancellation_service.hpp>
#include <vmkit/runtime/ports/library.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit {

VMKIT_DECL call_limit::call_limit(thread& self)
    : outer{self.innermost_limit},
      owner_{self},
      shield_depth_{self.shield_depth},
      was_interrupted_{self.vm.jdk->is_interrupted(self, false)} {
    self.innermost_limit = this;
}

VMKIT_DECL call_limit::call_limit(thread& stopped, unsigned shield_depth)
    : outer{stopped.innermost_limit},
      owner_{stopped},
      shield_depth_{shield_depth},
      was_interrupted_{stopped.vm.jdk->is_interrupted(stopped, false)} {
    stopped.innermost_limit = this;
}

VMKIT_DECL call_limit::~call_limit() {
    call_limit** link = &owner_.innermost_limit;
    while (*link != this) link = &(*link)->outer;  // One that another thread added may outlast this.
    *link = outer;
    if (is_cancelled_.load()) finish_cancellation(owner_, was_interrupted_ && was_delivered);
}

VMKIT_DECL void call_limit::cancel(cancellation_cause cause, int status) noexcept {
    if (is_claimed_.exchange(true)) return;
    request_ = {cause, status, std::chrono::steady_clock::now()};
    is_cancelled_.store(true);
    wake_for_cancellation(owner_);
    owner_.vm.canceller.load()->watch_cancelling_threads();
}

}  // namespace vmkit
