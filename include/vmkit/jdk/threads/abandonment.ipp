#pragma once

#include <utility>

#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/process/cancellation_watcher.hpp>
#include <vmkit/jdk/releases/library17.hpp>
#include <vmkit/jdk/threads/abandonment.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/runtime/cancellation/call_limit.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

namespace vmkit::jdk {

VMKIT_DECL void abandon(thread& self, continuation& suspended) noexcept {
    const rooted outer_exception{self, std::exchange(self.exception, nullptr)};
    ++self.host_calls;  // So that an exit in a `finally` block ends only these frames.
    try {
        cancellation_watcher::of(self.vm);
        call_limit limit{self};
        limit.cancel(cancellation_cause::abandonment);
        while (suspended.state() == continuation::stage::suspended) {
            suspended.resume_with(self, [&]() -> value { throw_cancellation(self); });
        }
    } catch (...) {
        self.exception = nullptr;  // Nobody is left to hear how they ended.
    }
    end_exit(self);
    --self.host_calls;
    self.exception = outer_exception;
}

VMKIT_DECL void library17::abandon(continuation& suspended) noexcept {
    if (is_closing(vm) || lifecycle_of(vm).stage.load() == life_stage::ended) return;
    const bool was_attached = thread::current() != nullptr;
    thread* const self = was_attached ? thread::current() : attach_thread(vm, {.is_daemon = true});
    if (self == nullptr) return;
    {
        const running_scope running{*self};
        jdk::abandon(*self, suspended);
    }
    if (!was_attached) detach_thread(*self);
}

}  // namespace vmkit::jdk
