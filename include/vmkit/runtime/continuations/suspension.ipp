#pragma once

#include <vmkit/runtime/continuations/continuation.hpp>
#include <vmkit/runtime/continuations/registry.hpp>
#include <vmkit/runtime/continuations/suspension.hpp>
#include <vmkit/runtime/exceptions.hpp>

namespace vmkit {

namespace detail {

/// Looks closely at the frames from `first` to the continuation's entry frame. An initialiser is named before all else,
/// since the calls around it are the VM's business.
[[gnu::noinline]] inline pin find_pin(lock_survey& locks, frame& first, const frame& entry) {
    pin found = pin::none;
    for (frame* each = &first; each != &entry; each = each->caller) {
        if (each->is_entry()) {
            found = pin::native_frame;
        } else if (each->position().running->name() == "<clinit>") {
            return pin::class_initializer;
        } else if (found == pin::none && !locks.is_known_free(*each) && locks.holds_lock(*each)) {
            found = pin::monitor;
        }
    }
    return found;
}

}  // namespace detail

VMKIT_DECL std::string_view describe(pin reason) {
    switch (reason) {
    case pin::none: break;
    case pin::no_continuation: return "the call does not run in a continuation";
    case pin::monitor: return "a monitor is held";
    case pin::native_frame: return "a native frame is on the stack";
    case pin::class_initializer: return "a class initializer is running";
    }
    return "nothing pins it";
}

VMKIT_DECL pin why_pinned(thread& self) {
    const continuation_run* const run = self.mounted;
    if (run == nullptr) return pin::no_continuation;
    if (self.critical_depth != 0) return pin::native_frame;
    if (self.unscoped_locks > run->unscoped_locks) return pin::monitor;
    lock_survey& locks = self.vm.continuations->locks;
    const frame* const entry = run->entry;
    for (frame* each = self.top_frame; each != entry; each = each->caller) {
        if (!locks.is_known_free(*each)) return detail::find_pin(locks, *self.top_frame, *entry);
    }
    return pin::none;
}

VMKIT_DECL pin try_suspend(thread& self) {
    const pin reason = why_pinned(self);
    if (reason != pin::none) return reason;
    const auto form = self.vm.continuations->is_crowded() ? saved_frames::form::packed : saved_frames::form::whole;
    self.mounted->running.frames_.reserve(*self.top_frame, *self.mounted->entry, form);
    self.suspending = self.top_frame;
    return pin::none;
}

VMKIT_DECL void suspend(thread& self) {
    const pin reason = try_suspend(self);
    if (reason != pin::none) [[unlikely]] {
        throw_new(self, "java/lang/IllegalStateException", formatted("Cannot suspend: {}", describe(reason)));
    }
}

}  // namespace vmkit
