#pragma once

#include <memory>

#include <vmkit/embed/coroutines/async_call.hpp>
#include <vmkit/embed/coroutines/suspending.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/continuations/suspension.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/threads/thread_control.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::embed::detail {

/// Blocks until the coroutine ends or is cancelled. As for a suspended call, an interrupt only sets the status.
inline void block_for(thread& self, activation& awaited) {
    event& wakeup = self.control->wakeup;
    while_safe(self, [&] { awaited.when_done([&wakeup] { wakeup.signal(); }); });
    while (due_cancellation(self) == nullptr) {
        if (awaited.is_done()) return;
        while_safe(self, [&] { wakeup.wait(); });
    }
    while_safe(self, [&] { awaited.forsake(); });
    throw_cancellation(self);
}

VMKIT_DECL void java_waiter::admit(thread& self, const value* /*rest*/) const {
    if (pending_cancellation(self) != nullptr) throw_cancellation(self);
    if (choice == if_pinned::block) return;
    const bool is_awaited = is_in_awaited_call(self);
    const pin reason = is_awaited ? why_pinned(self) : pin::no_continuation;
    if (reason == pin::none) return;
    throw_new(
        self, "java/lang/IllegalStateException",
        formatted("Cannot suspend: {}", is_awaited ? describe(reason) : "the caller is not within an awaited call"));
}

VMKIT_DECL value java_waiter::wait(thread& self, const std::shared_ptr<activation>& awaited, const value* /*rest*/,
                                   bool /*returns_void*/) const {
    if (!awaited->is_done()) {
        if (suspend_awaited_call(self, awaited)) return {};
        block_for(self, *awaited);
    }
    return awaited->take_result(self);
}

}  // namespace vmkit::embed::detail
